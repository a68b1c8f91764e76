import MDBytes

/// The `(address "title")` after a link's label.
enum LinkTarget {
  case closed(end: Int)
  /// The text ends within it.
  case open
  case none

  /// cmark refuses deeper parentheses.
  private static let depthLimit = 32

  init(at start: Int, in text: [UInt8]) {
    self = .none
    guard text.has("(", at: start) else { return }
    var (index, depth) = (text.skipping(from: start + 1, while: \.isSpaceOrTab), 0)
    if text.has("<", at: index) {
      index = text.skipping(from: index + 1) { $0 != ">" && $0 != "<" && $0 != .newline }
      guard index == text.count || text[index] == ">" else { return }
    }
    while index < text.count, !text[index].isWhitespace, text[index] != ")" || depth > 0 {
      depth += text[index] == "(" ? 1 : text[index] == ")" ? -1 : 0
      guard depth <= Self.depthLimit else { return }
      index += text[index] == "\\" ? 2 : 1
    }
    index = text.skipping(from: index, while: \.isSpaceOrTab)
    if index < text.count, text[index] == "\"" || text[index] == "'" {
      let quote = text[index]
      index = text.skipping(from: index + 1) { $0 != quote && $0 != .newline }
      if index < text.count, text[index] == quote { index = text.skipping(from: index + 1, while: \.isSpaceOrTab) }
    }
    if index >= text.count { self = .open } else if text[index] == ")" { self = .closed(end: index + 1) }
  }
}
