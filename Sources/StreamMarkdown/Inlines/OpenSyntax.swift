import MDBytes

/// What a preview makes of a scanner's stack: the openers that it hides, and where the text starts to wait.
struct OpenSyntax {
  struct Opener {
    let range: Range<Int>
    /// What it opens, outermost first. A bracket opens nothing until its link is whole.
    let spans: [Span]
  }

  /// Only the innermost few of each kind are hidden.
  private static let openerLimit = 16
  private static let citationLimit = 3

  /// In the order of the text.
  private(set) var openers: [Opener] = []
  private(set) var end: Int

  @inline(__always) init(of scanner: InlineScanner, in text: inout Lookahead) {
    end = scanner.index
    guard text.ending != .whole else { return }
    if !scanner.stack.isEmpty { addOpeners(of: scanner.stack, in: &text) }
    guard text.ending.isStreaming else { return }
    // An opener with nothing visible after it yet waits too, and so does a space or a break.
    while true {
      end = text.bytes[..<end].droppingLast { $0.isWhitespace }.endIndex
      guard openers.last?.range.upperBound == end else { break }
      end = openers.removeLast().range.lowerBound
    }
    let cutToken = scanner.tokens.last { $0.range.lowerBound < end }
    if let cutToken, cutToken.range.upperBound > end { end = cutToken.range.lowerBound }
  }

  private mutating func addOpeners(of stack: DelimiterStack, in text: inout Lookahead) {
    for run in stack.openers.suffix(Self.openerLimit) {
      // With nothing after it, even an unlikely opener waits.
      guard run.range.upperBound == end || isLikely(run, in: &text) else { continue }
      let counts = run.range.count == 3 ? [1, 2] : [min(run.range.count, 2)]
      openers.append(Opener(range: run.range, spans: counts.map(run.span)))
    }
    openers += stack.tags.map { Opener(range: $0.range, spans: [$0.span]) }
    // Nothing waits past its line.
    for bracket in stack.brackets.suffix(Self.openerLimit) where text.isInOpenLine(bracket.range.lowerBound) {
      let isLast = bracket.range == stack.brackets.last?.range
      let hasTarget = isLast && text.has("](", at: end)
      guard hasTarget || bracket.isLikelyLink else { continue }
      openers.append(Opener(range: bracket.range, spans: []))
      // A number is more often a citation than a link's text, so it waits with its bracket.
      let label = text.bytes[bracket.range.upperBound..<end]
      let mayBeCitation = label.count <= Self.citationLimit && label.allSatisfy { $0.isDigit }
      if isLast, mayBeCitation, !hasTarget, text.ending == .inWord { end = label.startIndex }
    }
    if openers.count > 1 { openers.sort { $0.range.lowerBound < $1.range.lowerBound } }
  }

  /// Whether the run is worth showing as a span. The `*` in `2*3` could open one, but rarely does.
  private func isLikely(_ run: DelimiterRun, in text: inout Lookahead) -> Bool {
    let count = run.range.count
    let previous = text[run.range.lowerBound - 1]
    let next = text[run.range.upperBound]
    guard count <= DelimiterStack.runLimit else { return false }
    if run.marker == "_" { return isLikely(underscores: run, in: &text) }
    if run.marker == "~", count != 2 { return false }
    if previous.isAlphanumeric, run.before == .word { return count == 2 && next.isLetter }  // un**believ
    let followsWideText = previous >= 0x80 && (run.before == .punctuation || next >= 0x80)  // 中文*斜体
    return count > 1 || !run.isRightFlanking || followsWideText
  }

  /// Far more names start with an underscore than emphasis does.
  private func isLikely(underscores run: DelimiterRun, in text: inout Lookahead) -> Bool {
    let start = run.range.upperBound
    guard text[run.range.lowerBound - 1].isAny(of: " \t\n*~>(\""), !run.isRightFlanking else { return false }
    guard text.ending != .afterLine, text.isInLastLine(start) else { return false }
    let wordEnd = text.skipping(from: start, limit: InlineRule.waitLimit) { !$0.isWhitespace }
    let word = text.bytes[start..<wordEnd].droppingLast { $0.isAny(of: "_,.:;!?") }
    return !word.contains { $0.isAny(of: "_([.=") }
  }
}
