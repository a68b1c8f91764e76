import Bytes

/// Finds the first lines of a long open paragraph that later text cannot restyle, so that they leave the window.
///
/// They are not sealed, since an underline may still make the paragraph a heading. When unsure, nothing settles.
enum SettledLines {
  /// A paragraph no longer than this stays whole in the window.
  static let minimumSize = 512
  /// The line that takes their place in the window.
  static let standIn = Array("x".utf8)
  /// The stand-in's text and its break.
  static let standInInlineCount = 2
  /// The last line may become a table's header, and then the one before it ends the paragraph.
  private static let unsettledLineCount = 2

  /// The lines that might settle, or nil if there are too few or a table or definition could change them.
  static func candidate(in source: [UInt8], minimumSize: Int) -> (text: [UInt8], lineCount: Int)? {
    guard source.count > minimumSize else { return nil }
    let allLines = source.split(separator: .newline)
    let lines = allLines.dropLast(unsettledLineCount)
    guard lines.count > 1, let last = lines.last else { return nil }
    let text = Array(source[...last.endIndex])
    let mayDelimitTable = allLines.contains { $0.allSatisfy { $0.isAny(of: "|-: \t") } }
    // cmark checks a task's box if `[x]` stands anywhere in its first line.
    let mayCheckTask = text.contains(text: "[x]") || text.contains(text: "[X]")
    // A lazy line keeps its indent after a backslash, and would lose it after the stand-in.
    let keepsIndent = source.has("\\", at: last.endIndex - 1) && source[last.endIndex + 1].isSpaceOrTab
    if mayDelimitTable || mayCheckTask || keepsIndent || text.contains(text: "\\|") { return nil }
    return LinkLabel.keys(in: text).isEmpty ? (text, lines.count) : nil
  }

  /// Whether `inlines`, parsed from `source`, leave no marker behind that later text could pair up with.
  static func areClosed(_ inlines: [Inline], source: [UInt8]) -> Bool {
    // An entity hides which character really stands beside a marker.
    let hasEntity = source.indices.dropLast().contains { source[$0] == "&" && !source[$0 + 1].isWhitespace }
    return !inlines.containsText { view in
      let text = Array(view)
      return text.indices.contains { mayOpen(at: $0, in: text, trustingNeighbors: !hasEntity) }
    }
  }

  private static func mayOpen(at index: Int, in text: [UInt8], trustingNeighbors: Bool) -> Bool {
    let byte = text[index]
    guard byte.isAny(of: "*_~<") else { return byte.isAny(of: "`[]") || text.has("\u{FFFD}", at: index) }
    guard trustingNeighbors, index + 1 < text.count else { return true }
    let isWithinWord = byte == "_" && index > 0 && text[index - 1].isAlphanumeric && text[index + 1].isAlphanumeric
    return !isWithinWord && text[index + 1] != .space
  }
}
