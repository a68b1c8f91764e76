import MDBytes
import StreamMarkdown

/// Writes a code block so that it copies exactly: at column 0, unwrapped and unpadded, between a label and a rule.
struct CodeLayout: Sendable {
  private static let ruleWidthLimit = 80

  private let base: Look
  private let style: TextStyle
  private var runs: CodeRuns

  init(_ code: Block.Code, base: Look, style: TextStyle, page: inout Page) {
    self.base = base
    self.style = style
    runs = CodeRuns(code, highlighter: style.isPlain ? nil : style.options.highlighter)
    addRule(label: code.info, to: &page)
  }

  mutating func write(_ line: CodeLine, isPreview: Bool, page: inout Page) {
    if isPreview, let recent = line.recentText {
      (style.glyphs.ellipsis + recent).withBytes { page.rows.add(code: $0, look: base) }
    } else {
      let text = line.text
      let isInert = text.withBytes(Controls.areAbsent)
      runs.forEachPiece(of: text) { [base, style] text, kind in
        let look = kind.map { base.adding(style[TerminalTheme.Role($0)]) } ?? base
        if isInert { page.rows.add(text, look: look) } else { page.rows.add(code: text, look: look) }
      }
    }
    page.rows.endRow()
  }

  /// An open block has no rule under it yet, so that its newest line is the last row.
  func close(isPreview: Bool, page: inout Page) {
    if !isPreview { addRule(label: "", to: &page) }
  }

  private func addRule(label: String, to page: inout Page) {
    page.startFullRow()
    var rest = min(page.fullRuleWidth, Self.ruleWidthLimit)
    if !label.isEmpty {
      let text = " \(label.withVisibleControls)"
      page.rows.add(style.glyphs.line, count: 2, look: style[.rule])
      page.rows.add(text, look: style[.label])
      rest -= 3 + text.displayWidth
      if rest > 0 { page.rows.add(" ", look: style[.rule]) }
    }
    page.rows.add(style.glyphs.line, count: rest, look: style[.rule])
    page.rows.endRow()
  }
}
