import MDBytes

/// The rules for what stands in square brackets: footnotes, citations and the labels of visible definitions.
extension InlineRules {
  private static let labelLimit = 40

  mutating func readLabel() {
    if rules.contains(.footnotes), readFootnote() { return }
    if rules.contains(.citations), keepDefinitionLabel() || readCitation() { return }
    bracketDepth += 1
  }

  private mutating func readFootnote() -> Bool {
    guard text.has("[^", at: index) else { return false }
    let label = text[(index + 2)...].prefix(Self.labelLimit).prefix {
      $0.isAlphanumeric || $0 >= 0x80 || $0.isAny(of: "-_")
    }
    // Some models write `[^1^]`.
    let close = label.endIndex + (text.has("^", at: label.endIndex) ? 1 : 0)
    if ending == .inWord, close == text.count || (close + 1 == text.count && isAtLineStart && text[close] == "]") {
      wait()
      return true
    }
    // `[^a-z]` is a class of characters.
    let isRange = label.indices.contains { label[$0] == "-" && $0 == label.startIndex + 1 } && label.count % 3 == 0
    guard !label.isEmpty, !isRange, text.has("]", at: close), !text.has("](", at: close) else { return false }
    let isNote = isAtLineStart && text.has("]:", at: close)
    (isNote ? Atom.footnoteLabel : Atom.footnoteMark).write(label, to: &output)
    index = close + (isNote ? 2 : 1)
    return true
  }

  /// The label of a definition must not become a link to it.
  private mutating func keepDefinitionLabel() -> Bool {
    guard isAtLineStart, text.has("]:", at: LinkLabel.end(openedAt: index, in: text)) else { return false }
    escape(upTo: index + 1)
    return true
  }

  /// The mark after `[1]` keeps cmark from taking `[1][2]` as one link.
  private mutating func readCitation() -> Bool {
    let close = text.skipping(from: index + 1, while: \.isDigit)
    guard close > index + 1, text.has("]", at: close), !text.has("](", at: close), !text.has("][]", at: close),
      ending != .inWord || close + 1 < text.count
    else { return false }
    // After `[some text]` it is that link's label, and after `[1]` and the mark it is the next citation.
    guard output.last != UInt8(ascii: "]") else { return false }
    copy(upTo: close + 1)
    output += Mark.citation.bytes
    return true
  }
}
