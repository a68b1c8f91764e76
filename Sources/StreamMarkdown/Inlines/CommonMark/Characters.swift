import MDBytes

/// The syntax that stands for one character or one break.
extension InlineRule {
  /// How much of what may be an entity, a tag or a run of markers waits.
  static let waitLimit = 32

  static let escape = InlineRule(triggers: "\\") { index, text, _ in
    if text.ends(at: index + 1) {
      // Before a line end it is a break, if the paragraph goes on.
      return text.ending == .inWord || text.ending == .afterLine ? .undecided : nil
    }
    let next = text[index + 1]
    let range = index..<index + 2
    // An escaped `@` still makes an address, and cmark's releases differ on the indent after a break.
    let precedesIndent = next == .newline && text[index + 2].isSpaceOrTab
    if next == "@" || precedesIndent { return Finding(.foreign(isSure: true), range) }
    if next == .newline { return Finding(.inline(.lineBreak), range) }
    return next.isPunctuation ? Finding(.inline(.text(String(Unicode.Scalar(next)))), range) : nil
  }

  static let entity = InlineRule(triggers: "&") { index, text, scanner in
    let end = text.skipping(from: index + 1, limit: waitLimit) { $0.isAlphanumeric || $0 == "#" }
    if text.breaksOff(at: end) { return .undecided }
    guard text[end] == ";" else { return nil }
    let isForged = scanner.grammar.dialect.usesMarks && Mark.isSpelled(byEntity: text.bytes.part(index + 1..<end))
    return Finding(isForged ? .node(.text("\u{FFFD}")) : .foreign(isSure: true), index..<end + 1)
  }

  static let lineEnd = InlineRule(triggers: "\n\u{B}\u{C}") { index, text, scanner in
    // cmark takes a form feed for white space in some places only.
    guard text[index] == .newline else { return Finding(.foreign(isSure: false), index..<index + 1) }
    let floor = scanner.tokens.last?.range.upperBound ?? 0
    let start = text.bytes[floor..<index].withoutEndSpace.endIndex
    let end = text.skipping(from: index + 1) { $0.isSpaceOrTab }
    let isHard = text.bytes.has("  ", at: index - 2)
    return Finding(.inline(isHard ? .lineBreak : scanner.grammar.dialect.softBreak), start..<end)
  }
}
