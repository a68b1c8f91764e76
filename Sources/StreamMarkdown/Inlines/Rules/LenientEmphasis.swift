import MDBytes

extension InlineRule {
  /// How far a closer is looked for, after an opener with a space inside it.
  private static let spacedBoldLimit = 80

  static let lenientEmphasis = InlineRule(name: .lenientEmphasis, triggers: "*") { index, text, scanner in
    let run = text.run(at: index)
    guard run.count == 2 || run.count == 4, !text.mayGrow(run) else { return nil }
    let position = scanner.stack.indexOfOpener { $0.marker == "*" }
    guard let opener = position.map({ scanner.stack.openers[$0] }), opener.range.count == 2 else {
      return run.count == 2 ? boldAfterSpace(run, in: &text) : nil
    }
    guard run.count == 2 else { return joint(run, after: opener, in: &text) }
    guard closesLabel(run, in: &text) || closesAfterSpace(run, after: opener, in: &text) else { return nil }
    var closer = DelimiterRun(of: text[index], at: run, before: .word, after: Neighbor(text.scalar(at: run.upperBound)))
    closer.gluedSide = .before
    return .delimiterRun(closer)
  }

  /// Holds back what may be a fence at the end of a sentence.
  static let fenceAfterProse = InlineRule(name: .lenientFences, triggers: "`") { index, text, _ in
    guard text.has("```", at: index) else { return nil }
    let end = text.skipping(from: index + 3, limit: 20) { $0.isAlphanumeric || $0.isAny(of: "+#-") }
    guard text.awaitsMore(at: end) else { return nil }
    return Fence.start(atEndOfSentence: Array(text.bytes.suffix(64))[...], needsLabel: false) == nil ? nil : .undecided
  }

  /// `**Step 1:**Do`.
  private static func closesLabel(_ run: Range<Int>, in text: inout Lookahead) -> Bool {
    let inside = text.scalar(before: run.lowerBound)
    let endsPhrase =
      ":.!?)%—–”’…".unicodeScalars.contains(inside) || (inside == "\"" && !text[run.lowerBound - 2].isWhitespace)
    return endsPhrase && Neighbor(text.scalar(at: run.upperBound)) == .word
  }

  /// `**raised bed **`, and not `**kwargs or a ** b`.
  private static func closesAfterSpace(_ run: Range<Int>, after opener: DelimiterRun, in text: inout Lookahead) -> Bool
  {
    guard text[run.lowerBound - 1] == .space, Neighbor(text.scalar(at: run.upperBound)) != .word else { return false }
    let content = text.bytes[opener.range.upperBound..<run.lowerBound]
    guard content.count < spacedBoldLimit, !content.contains(anyOf: "\n*"),
      !content.has("kwargs", at: content.startIndex)
    else { return false }
    let endsInWord = text.word(before: run.lowerBound).count > 2 || text[run.lowerBound - 2].isAny(of: ":.!?")
    return endsInWord && !text[run.upperBound].isAny(of: "([\"`$\\")
  }

  /// `** raised bed**`, and not `x ** y` or `2 ** n`.
  private static func boldAfterSpace(_ run: Range<Int>, in text: inout Lookahead) -> Finding? {
    let startsLine = text.isAtLineStart(run.lowerBound)
    guard startsLine || text[run.lowerBound - 1] == .space,
      text[run.upperBound] == .space || text.awaitsMore(at: run.upperBound)
    else { return nil }
    let start = run.upperBound + 1
    let end = text.skipping(from: start, limit: spacedBoldLimit) { !$0.isAny(of: "*\n`$\\=") }
    let content = text.bytes[min(start, text.bytes.count)..<min(end, text.bytes.count)]
    guard content.first.map({ $0.isLetter || $0 >= 0x80 }) ?? true else { return nil }
    if text.awaitsMore(at: end) || (text[end] == "*" && text.mayGrow(end..<end + 1)) { return .undecided }
    let closer = text.run(at: end)
    guard text[end] == "*", closer.count == 2, content.count > 2, !text[closer.upperBound].isAlphanumeric else {
      return nil
    }
    guard startsLine || content.last != .space else { return nil }
    return Finding(
      replacing: run.lowerBound..<closer.upperBound, with: "**".utf8 + Array(content.withoutEndSpace) + "**".utf8)
  }

  /// `**A****B**`: two titles get a line each, and other words go on.
  private static func joint(_ run: Range<Int>, after opener: DelimiterRun, in text: inout Lookahead) -> Finding? {
    let next = text.scalar(at: run.upperBound)
    guard !text[run.lowerBound - 1].isWhitespace, Neighbor(next) == .word else { return nil }
    // `**card 1234****5678**` hides digits.
    guard !text[run.lowerBound - 1].isDigit || !text[run.upperBound].isDigit else { return nil }
    guard next.properties.isUppercase || !next.isASCII else { return Finding(replacing: run, with: []) }
    return text.isAtLineStart(opener.range.lowerBound)
      ? Finding(.node(.lineBreak), run) : Finding(replacing: run, with: [.space])
  }
}
