import MDBytes
import StreamMarkdown

/// Writes a code block so that it copies exactly: at column 0, unwrapped and unpadded, between a label and an end mark.
struct CodeLayout: Sendable {
  private static let ruleWidthLimit = 80

  private let base: Look
  private let style: TextStyle
  private var runs: CodeRuns

  init(_ code: Block.Code, base: Look, style: TextStyle, page: inout Page) {
    self.base = base
    self.style = style
    runs = CodeRuns(code, highlighter: style.isPlain ? nil : style.options.highlighter)
    addEdge(style.glyphs.corners.top, label: code.info, to: &page)
  }

  mutating func write(_ line: String, to page: inout Page) {
    page.addFullRow { row in
      runs.forEachPiece(of: line) { [base, style] text, kind in
        row.append(text, look: kind.map { base.adding(style[TerminalTheme.Role($0)]) } ?? base, context: .code)
      }
    }
  }

  /// Draws a line that is still growing. Of a very long one, that is only its end.
  func draw(unfinished line: CodeLine, on page: inout Page) {
    if let recent = line.recentText {
      page.addFullRow { $0.append(style.glyphs.ellipsis + recent, look: base, context: .code) }
    } else {
      var copy = self
      copy.write(line.text, to: &page)
    }
  }

  func close(on page: inout Page) {
    addEdge(style.glyphs.corners.bottom, label: "", to: &page)
  }

  /// Colour sets code apart, so a corner is enough. Plain text needs a rule.
  private func addEdge(_ corner: String, label: String, to page: inout Page) {
    guard !style.isPlain else { return addRule(label: label, to: &page) }
    page.addFullRow { row in
      row.append(glyph: corner + style.glyphs.line, look: style[.rule])
      if !label.isEmpty { row.append(glyph: " " + label.withVisibleControls, look: style[.label]) }
    }
  }

  private func addRule(label: String, to page: inout Page) {
    var rest = min(page.fullRuleWidth, Self.ruleWidthLimit)
    page.addFullRow(width: label.isEmpty ? rest : nil) { row in
      if !label.isEmpty {
        let text = " \(label.withVisibleControls)"
        row.append(glyph: style.glyphs.line, count: 2, look: style[.rule])
        row.append(glyph: text, look: style[.label])
        rest -= 3 + text.displayWidth
        if rest > 0 { row.append(glyph: " ", look: style[.rule]) }
      }
      row.append(glyph: style.glyphs.line, count: rest, look: style[.rule])
    }
  }
}
