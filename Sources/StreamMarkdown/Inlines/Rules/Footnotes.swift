import MDBytes

extension InlineRule {
  private static let labelLimit = 40

  static let footnotes = InlineRule(name: .footnotes, triggers: "[") { index, text, _ in
    guard text[index + 1] == "^" else { return nil }
    let end = text.skipping(from: index + 2, limit: labelLimit) {
      $0.isAlphanumeric || $0 >= 0x80 || $0.isAny(of: "-_")
    }
    let label = text.bytes.part(index + 2..<end)
    // Some models write `[^1^]`.
    let close = text[end] == "^" ? end + 1 : end
    if text.breaksOff(at: close) { return .undecided }
    guard text[close] == "]" else { return nil }
    let mayBeNote = text.isAtLineStart(index)
    if mayBeNote, text.breaksOff(at: close + 1) { return .undecided }
    // `[^a-z]` is a class of characters.
    let isRange = label.has("-", at: 1) && label.count.isMultiple(of: 3)
    guard !label.isEmpty, !isRange, text[close + 1] != "(" else { return nil }
    if mayBeNote, text[close + 1] == ":" {
      return Finding(.node(.footnoteLabel(String(bytes: label))), index..<close + 2)
    }
    return Finding(.node(.footnoteMark(String(bytes: label))), index..<close + 1)
  }
}
