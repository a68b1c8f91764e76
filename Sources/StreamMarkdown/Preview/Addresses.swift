import Bytes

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

enum BareAddress {
  /// Whether `index` is at the `://` or the first dot of an address that cmark would link.
  static func continues(at index: Int, in text: [UInt8]) -> Bool {
    if text[index] == "." {
      return text.has("www", at: index - 3)
        && (index == 3 || text[index - 4].isWhitespace || text[index - 4].isAny(of: "*_~("))
        && index + 1 < text.count && text[index + 1].isAlphanumeric
    }
    guard text.has("://", at: index), index + 3 < text.count, !text[index + 3].isPunctuation,
      !text[index + 3].isWhitespace
    else { return false }
    let scheme = text[text[..<index].droppingLast(while: \.isLetter).endIndex..<index].lazy.map { $0 | 0x20 }
    return ["http", "https", "ftp"].contains { $0.utf8.elementsEqual(scheme) }
  }

  /// Whether cmark would link this between angle brackets.
  static func isAutolink(_ word: ArraySlice<UInt8>) -> Bool {
    let scheme = word.prefix { $0.isAlphanumeric || $0.isAny(of: "+.-") }
    // `<std::string>` is a type.
    if word.has(":", at: scheme.endIndex) {
      return scheme.count > 1 && scheme.first?.isLetter == true && !word.has("::", at: scheme.endIndex)
    }
    let parts = word.split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false)
    return parts.count == 2 && !parts[0].isEmpty && parts[0].allSatisfy { $0.isAlphanumeric || $0.isAny(of: "._+-") }
      && parts[1].last?.isAlphanumeric == true && parts[1].allSatisfy { $0.isAlphanumeric || $0.isAny(of: ".-") }
  }
}
