import MDBytes

/// The addresses that GitHub's extension links with no brackets. One that is still being typed is no link yet.
extension InlineRule {
  static let bareAddress = InlineRule(triggers: ":.", neighbors: "w/") { index, text, scanner in
    scanner.bareAddress(at: index, in: &text) { _, _ in false }
  }

  static let emailAddress = InlineRule(triggers: "@") { index, text, scanner in
    guard scanner.grammar.dialect.hasGitHubExtensions else { return nil }
    let end = text.skipping(from: index + 1) { $0.isAlphanumeric || $0.isAny(of: ".-_") }
    return text.breaksOff(at: end) ? nil : Finding(.foreign(isSure: true), index..<index + 1)
  }
}

extension InlineScanner {
  /// The rest of the address whose `://` or first dot stands at `index`. No other rule applies within it.
  ///
  /// - Parameter endsEarly: Whether the address ends at an index, though its word goes on.
  func bareAddress(at index: Int, in text: inout Lookahead, endsEarly: (Int, inout Lookahead) -> Bool)
    -> InlineRule.Finding?
  {
    let isWeb = text.has("www.", at: index - 3)
    guard isWeb || text.has("://", at: index), grammar.dialect.hasGitHubExtensions, stack.brackets.isEmpty else {
      return nil
    }
    let host = index + (isWeb ? 1 : 3)
    if text.breaksOff(at: host) { return .init(.literal, index..<host) }
    guard startsAddress(at: index, host: host, in: &text) else { return .init(.foreign(isSure: true), index..<host) }
    let usesMarks = grammar.dialect.usesMarks
    var end = host
    while !text[end].isAny(of: usesMarks ? " \t\n<`" : " \t\n<"), !endsEarly(end, &text) { end += 1 }
    // cmark leaves the markers at its very end out of it, so those are read like any others.
    let kept = text.bytes[host..<end].droppingLast { $0.isAny(of: "*_~.,:?!") }
    let range = index..<kept.endIndex
    if text.breaksOff(at: end) { return .init(.literal, range) }
    // It may refuse the host, or leave out more, and then markers in the address count after all.
    let hasPlainHost = kept.prefix { $0 != "/" }.allSatisfy { $0.isAlphanumeric || $0.isAny(of: ".-") }
    let isWhole = hasPlainHost && kept.last?.isAny(of: ")'\";") != true
    let isSure = isWhole || !kept.contains { $0.isAny(of: "*_~`[]") }
    let needsEnd = usesMarks && !text[range.upperBound].isWhitespace
    return .init(.foreign(isSure: isSure), range, hint: needsEnd ? Mark.addressEnd + Mark.glue.bytes : [])
  }

  private func startsAddress(at index: Int, host: Int, in text: inout Lookahead) -> Bool {
    if text[index] == "." { return text[index - 4].isAny(of: " \t\n*_~(") && text[host].isAlphanumeric }
    guard !text[host].isPunctuation, !text[host].isWhitespace else { return false }
    let start = text.bytes[..<index].droppingLast { $0.isLetter }.endIndex
    return ["http", "https", "ftp"].contains(String(bytes: text.bytes[start..<index]).lowercased())
  }
}
