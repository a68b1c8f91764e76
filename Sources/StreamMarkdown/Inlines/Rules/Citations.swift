import MDBytes

extension InlineRule {
  static let citations = InlineRule(name: .citations, triggers: "[") { index, text, scanner in
    // The label of a visible definition must not become a link to it.
    if text.isAtLineStart(index), text.has("]:", at: LinkLabel.end(openedAt: index, in: text.bytes)) {
      return Finding(.literal, index..<index + 1)
    }
    let close = text.skipping(from: index + 1) { $0.isDigit }
    guard close > index + 1, text[close] == "]", !text.breaksOff(at: close + 1) else { return nil }
    let isLinkText = text[close + 1] == "(" || text.has("[]", at: close + 1)
    // After `[some text]` it is that link's label, and after `[1]` it is the next citation.
    let isLinkLabel = text[index - 1] == "]" && !scanner.followsFeignedLetter(at: index)
    guard !isLinkText, !isLinkLabel else { return nil }
    // The mark keeps cmark from taking `[1][2]` as one link.
    return Finding(.labelEnd, index..<close + 1, hint: Mark.citation.bytes)
  }
}
