import MDBytes
import StreamMarkdown

/// Sets a display formula on rows of its own: stacked if that fits, else on one line that wraps, else as TeX.
enum FormulaLayout {
  static func write(_ formula: Inline.Math, base: Look, style: TextStyle, to page: inout Page) {
    page.pushMargin(.indent)
    defer { page.popMargin() }
    guard let node = style.node(of: formula) else {
      for line in formula.tex.utf8.split(separator: .newline) {
        page.addText(String(bytes: line), look: base.adding(style[.code]))
      }
      return
    }
    let look = base.adding(style[.math])
    guard let rows = UnicodeMath.rows(node, width: page.textWidth) else {
      return page.addText(UnicodeMath.line(node), look: look)
    }
    var text = StyledText()
    for row in rows {
      text.removeAll()
      row.withBytes { text.append($0, look: look, context: .prose) }
      page.addRow(text, line: LineBreaker.line(in: text, from: 0, width: nil))
    }
  }
}
