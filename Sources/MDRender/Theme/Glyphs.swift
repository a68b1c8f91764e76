import StreamMarkdown

/// The symbols that layout adds to a text.
package struct Glyphs: Hashable, Sendable {
  /// By the depth of the list.
  var bullets: [String]
  var checked: String
  var unchecked: String
  var quoteBar: String
  var asideBar: String
  var panelBar: String
  /// The lines are each one column wide.
  var line: String
  var heavyLine: String
  var dottedLine: String
  var columnLine: String
  var crossing: String
  var note: String
  var ellipsis: String
  /// Whether math and raised marks may use Unicode.
  var isUnicode: Bool

  package static let unicode = Glyphs(
    bullets: ["•", "◦", "▪"], checked: "☑", unchecked: "☐", quoteBar: "▎", asideBar: "┆", panelBar: "┃", line: "─",
    heavyLine: "━", dottedLine: "┄", columnLine: "│", crossing: "┼", note: "›", ellipsis: "…", isUnicode: true)

  static let ascii = Glyphs(
    bullets: ["*", "-", "+"], checked: "[x]", unchecked: "[ ]", quoteBar: ">", asideBar: ":", panelBar: "|", line: "-",
    heavyLine: "=", dottedLine: ".", columnLine: "|", crossing: "+", note: ">", ellipsis: "...", isUnicode: false)

  /// They open and close a code block.
  var corners: (top: String, bottom: String) { isUnicode ? ("╭", "╰") : (",", "`") }

  package func mark(of step: Section.Step) -> String {
    switch step {
    case .running, .open: isUnicode ? "○" : "o"
    case .done: isUnicode ? "✓" : "+"
    case .failed: isUnicode ? "✗" : "x"
    case .pending: isUnicode ? "→" : ">"
    }
  }

  /// - Parameter depth: How many lists lie around the item's own.
  package func marker(of item: Block.Item, depth: Int) -> String {
    let box = item.isChecked.map { $0 ? checked : unchecked }
    guard let number = item.number else { return box ?? bullets[depth % bullets.count] }
    return "\(number)." + (box.map { " " + $0 } ?? "")
  }
}
