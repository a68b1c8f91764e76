import MDBytes

/// The scanner finds how far a link or a tag reaches, and leaves its meaning to cmark.
extension InlineRule {
  /// A longer word in angle brackets is not taken for an autolink.
  private static let autolinkLimit = 2048

  static let openingBracket = InlineRule(triggers: "[!") { index, text, scanner in
    if text[index] == "[" {
      let followsName = text[index - 1].isAlphanumeric || text[index - 1].isAny(of: "]_")
      let isLikelyLink = !followsName || scanner.followsFeignedLetter(at: index)
      return .openingBracket(.init(range: index..<index + 1, isLikelyLink: isLikelyLink))
    }
    if text[index + 1] == "[" { return .openingBracket(.init(range: index..<index + 2, isLikelyLink: true)) }
    return text.breaksOff(at: index + 1) && text[index - 1].isAny(of: " \t\n[") ? .undecided : nil
  }

  static let closingBracket = InlineRule(triggers: "]") { index, text, scanner in
    guard let bracket = scanner.stack.brackets.last else { return nil }
    let target = LinkTarget(at: index + 1, in: &text)
    if case .closed(let end) = target { return .closingBracket(Token(.foreign(isSure: true), index..<end)) }
    if target == .open || text.breaksOff(at: index + 1), text.isInOpenLine(bracket.range.lowerBound) {
      // `cells[3](` is shown as it is, until what follows is plainly an address.
      if bracket.isLikelyLink || text.bytes.part(index...).contains(text: "://") { return .undecided }
    }
    return .closingBracket(Token(text[index + 1] == "(" ? .foreign(isSure: true) : .labelEnd, index..<index + 1))
  }

  /// swift-cmark would take `^[text](url)` for its own syntax, and lose the caret and the link.
  static let caret = InlineRule(triggers: "^") { index, text, scanner in
    text[index + 1] == "[" && scanner.cutBeforeDoubt == nil ? Finding(.literal, index..<index + 1) : nil
  }

  /// An autolink or raw HTML.
  static let angleBracket = InlineRule(triggers: "<") { index, text, _ in
    if let finding = autolink(at: index, in: &text) { return finding }
    guard !text[index + 1].isWhitespace else { return nil }
    let stop = text.find("<>", from: index + 1)
    guard !text.ends(at: stop) else { return nil }
    // A tag hides the markers in it. A comment or a quoted value may reach further, and hide more.
    let content = text.bytes.part(index + 1..<stop)
    let hasOpenQuote = ["\"", "'"].contains { quote in !content.count { $0 == quote }.isMultiple(of: 2) }
    let mayGoOn = hasOpenQuote || text[index + 1].isAny(of: "!?")
    let isSure = !mayGoOn && !content.contains { $0.isAny(of: "*_~`[]") }
    return Finding(.foreign(isSure: isSure), index..<(text[stop] == ">" ? stop : index) + 1)
  }

  /// Finds `<address>`, and holds back what may become that or a tag.
  static func autolink(at index: Int, in text: inout Lookahead, where isWanted: (Bytes) -> Bool = { _ in true })
    -> Finding?
  {
    let end = text.skipping(from: index + 1, limit: autolinkLimit) { !$0.isWhitespace && !$0.isAny(of: "<>`") }
    let word = text.bytes.part(index + 1..<end)
    if text[end] == ">", isWanted(word), isAutolink(word) { return Finding(.foreign(isSure: true), index..<end + 1) }
    guard text.breaksOff(at: end) else { return nil }
    if word.contains(text: "://") { return .undecided }
    let isName = word.allSatisfy { $0.isAlphanumeric || $0.isAny(of: "/:@.-_") }
    guard isName, word.count < waitLimit, word.first?.isDigit != true else { return nil }
    return .undecided
  }

  private static func isAutolink(_ word: Bytes) -> Bool {
    let schemeEnd = word.skipping(from: 0) { $0.isAlphanumeric || $0.isAny(of: "+.-") }
    // `<std::string>` is a type.
    if word.has("::", at: schemeEnd) { return false }
    if word.has(":", at: schemeEnd) { return schemeEnd > 1 && word[0].isLetter }
    let at = word.skipping(from: 0) { $0.isAlphanumeric || $0.isAny(of: "._+-") }
    guard at > 0, word.has("@", at: at), word.last?.isAlphanumeric == true else { return false }
    return word[(at + 1)...].allSatisfy { $0.isAlphanumeric || $0.isAny(of: ".-") }
  }
}
