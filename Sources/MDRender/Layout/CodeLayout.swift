import MDBytes
import StreamMarkdown

/// Writes a code block so that it copies exactly: at column 0, unwrapped and unpadded, between a label and an end mark.
struct CodeLayout: Sendable {
  private static let ruleWidthLimit = 80
  /// Of a very long open line only the end shows: this many bytes, and up to as many that have come since.
  private static let recentSize = 512

  private let base: Look
  private let style: TextStyle
  private var runs: CodeRuns
  /// The line that a draft ends in, as far as it shows.
  private(set) var openRow = StyledText()
  /// Whether that has only gained at its end since it was drawn.
  private(set) var onlyGrew = false
  /// How long a very long open line was when its shown part last moved on.
  private var recentEnd: Int?

  init(_ code: Block.Code, base: Look, style: TextStyle, page: inout Page) {
    self.base = base
    self.style = style
    runs = CodeRuns(code, highlighter: style.isPlain ? nil : style.options.highlighter)
    addEdge(style.glyphs.corners.top, label: code.info, to: &page)
  }

  mutating func write(_ line: String, to page: inout Page) {
    page.addFullRow(shade: style.codeShade) { row in
      runs.forEachPiece(of: line) { [base, style] text, token in
        row.append(text, look: style.look(of: token, over: base), context: .code)
      }
    }
  }

  mutating func write(openLine text: Bytes) {
    let pieces = runs.extendOpenLine(by: text)
    guard runs.openLine.count <= CodeLine.wholeSize else { return write(endOfLongLine: text) }
    if pieces.startsAnew { clearOpenRow() }
    pieces.forEachPiece { text, token in
      openRow.append(text, look: style.look(of: token, over: base), context: .code)
    }
  }

  mutating func drawOpenLine(on page: inout Page) {
    page.addFullRow(shade: style.codeShade) { $0.append(openRow, range: 0..<openRow.count) }
    onlyGrew = true
  }

  func close(on page: inout Page) {
    addEdge(style.glyphs.corners.bottom, label: "", to: &page)
  }

  private mutating func write(endOfLongLine text: Bytes) {
    let line = runs.openLine
    if let recentEnd, line.count - recentEnd <= Self.recentSize {
      return openRow.append(text, look: base, context: .code)
    }
    recentEnd = line.count
    clearOpenRow()
    openRow.append(style.glyphs.ellipsis, look: base, context: .code)
    line.withBytes { line in
      let start = line.skipping(from: line.count - Self.recentSize) { $0.isContinuation }
      openRow.append(line.part(start...), look: base, context: .code)
    }
  }

  private mutating func clearOpenRow() {
    openRow.removeAll()
    onlyGrew = false
  }

  /// Colour sets code apart, so a corner is enough. Plain text needs a rule.
  private func addEdge(_ corner: String, label: String, to page: inout Page) {
    guard !style.isPlain else { return addRule(label: label, to: &page) }
    page.addFullRow(shade: style.codeShade) { row in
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
