import MDBytes

extension Scanner {
  /// What comes after a label in one grammar or another.
  private static let followers: [StaticString] = ["]", ")", "}", "|", "/]", "\\]", "--", "==", ".-", "as "]

  mutating func takeQuoted() throws(Refusal) -> Span? {
    guard take(symbol: "\"") else { return nil }
    return try takeThroughClosingQuote()
  }

  /// Mermaid has no escapes, but models write `"Press \"Start\""`. They also write `"D:\data\"`, so a quote after a
  /// backslash closes the text if it has no escaped partner before it and stands where a label ends.
  mutating func takeThroughClosingQuote() throws(Refusal) -> Span {
    let start = rest
    var isInEscapedQuotes = false
    while try take(through: "\"").hasSuffix("\\"), isInEscapedQuotes || !isAfterLabel {
      isInEscapedQuotes.toggle()
    }
    return start[..<(rest.startIndex - 1)]
  }

  private var isAfterLabel: Bool {
    let after = rest.drop { $0.isSpaceOrTab }
    let hasNoLaterQuote = !after.prefix { !$0.isLineEnd }.contains(text: "\"")
    return hasNoLaterQuote || Self.followers.contains { after.hasPrefix($0) }
  }
}
