import MDBytes

/// The `(destination "title")` after a link's text.
enum LinkTarget: Equatable {
  case closed(end: Int)
  /// The text ends within it.
  case open
  case none

  /// cmark refuses deeper parentheses.
  private static let depthLimit = 32

  init(at start: Int, in text: inout Lookahead) {
    self = .none
    guard text[start] == "(" else { return }
    let destination = text.skipping(from: start + 1) { $0.isWhitespace }
    guard let destinationEnd = Self.endOfDestination(at: destination, in: &text) else { return }
    var index = text.skipping(from: destinationEnd) { $0.isWhitespace }
    if index > destinationEnd, text[index].isAny(of: "\"'(") {
      let closers: StaticString = text[index] == "(" ? "()" : text[index] == "'" ? "'" : "\""
      let closer = Self.findUnescaped(closers, from: index + 1, in: &text)
      guard text[closer] != "(" else { return }
      index = text.skipping(from: closer + 1) { $0.isWhitespace }
    }
    if text.ends(at: index) { self = .open }
    if text[index] == ")" { self = .closed(end: index + 1) }
  }

  /// `](<address>)`, which cmark reads as this very address.
  static func spelling(of address: some Sequence<UInt8>) -> [UInt8] {
    "](<".utf8 + address.flatMap { $0.isAny(of: "\\<>") ? [UInt8(ascii: "\\"), $0] : [$0] } + ">)".utf8
  }

  private static func endOfDestination(at start: Int, in text: inout Lookahead) -> Int? {
    if text[start] == "<" {
      let end = findUnescaped("<>\n", from: start + 1, in: &text)
      return text[end] == ">" || text.ends(at: end) ? end + 1 : nil
    }
    var index = start
    var depth = 0
    while !text[index].isWhitespace, text[index] != ")" || depth > 0 {
      if text[index] == "(" { depth += 1 }
      if text[index] == ")" { depth -= 1 }
      guard depth <= depthLimit else { return nil }
      index += text[index] == "\\" && text[index + 1].isPunctuation ? 2 : 1
    }
    return index
  }

  private static func findUnescaped(_ characters: StaticString, from start: Int, in text: inout Lookahead) -> Int {
    var index = start
    while !text.ends(at: index), !text[index].isAny(of: characters) { index += text[index] == "\\" ? 2 : 1 }
    return index
  }
}

extension LinkTarget {
  /// Whether it is such as `main.py:31`, whose name a browser would take for a scheme.
  static func isFileAndLine(_ address: Bytes) -> Bool {
    let colon = address.skipping(from: 0) { $0.isAlphanumeric || $0.isAny(of: "._-") }
    let isLine = address.has(":", at: colon) && colon + 1 < address.count
    return isLine && address[..<colon].contains(anyOf: ".")
      && address[(colon + 1)...].allSatisfy { $0.isDigit || $0.isAny(of: ":-") }
  }
}
