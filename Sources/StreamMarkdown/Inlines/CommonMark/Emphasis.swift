import MDBytes

extension InlineRule {
  static let delimiterRun = InlineRule(triggers: "*_~") { index, text, scanner in
    let isTilde = text[index] == "~"
    if isTilde, !scanner.grammar.dialect.hasGitHubExtensions { return nil }
    let range = text.run(at: index)
    if text.mayGrow(range) { return .undecided }
    if isTilde, range.count > 2 { return Finding(.foreign(isSure: true), range) }
    let run = scanner.delimiterRun(at: range, in: &text)
    // Half a closer is not shown, and the span that it was for keeps its style.
    let isCutOff = text.ending == .interrupted && text.ends(at: range.upperBound) && run.canClose
    guard isCutOff, let opener = scanner.stack.openers.last else { return .delimiterRun(run) }
    return opener.marker == run.marker && opener.range.count > run.length ? .undecided : .delimiterRun(run)
  }
}

extension Lookahead {
  /// Whether only markers follow the run so far, so that it waits. The spans that it may close show closed anyway.
  mutating func mayGrow(_ run: Range<Int>) -> Bool {
    let end = skipping(from: run.lowerBound, limit: InlineRule.waitLimit) { $0.isAny(of: "*_~") }
    return breaksOff(at: end)
  }
}

extension InlineScanner {
  /// The run at `range`, between the neighbors that cmark will see.
  func delimiterRun(at range: Range<Int>, in text: inout Lookahead) -> DelimiterRun {
    let marker = text[range.lowerBound]
    var outer = range
    // With strike-through on, cmark looks past the tildes beside a star or an underscore.
    if grammar.dialect.hasGitHubExtensions {
      let start = text.bytes[..<range.lowerBound].droppingLast { $0 == "~" }.endIndex
      outer = start..<text.skipping(from: range.upperBound) { $0 == "~" }
    }
    let before = followsFeignedLetter(at: range.lowerBound) ? "a" : text.scalar(before: outer.lowerBound)
    let after = startsNode(at: range.upperBound, in: &text) ? "a" : text.scalar(at: outer.upperBound)
    var run = DelimiterRun(of: marker, at: range, before: Neighbor(before), after: Neighbor(after))
    // With a space on one side, the other does not matter.
    let isBesideSpace = run.before == .space || run.after == .space
    let releasesAgree = isBesideSpace || (Neighbor.isAgreed(on: before) && Neighbor.isAgreed(on: after))
    run.isSure = outer == range && releasesAgree
    return run
  }

  /// The opener that a reader would expect this run to close, whatever CommonMark says of its neighbors.
  func apparentOpener(of run: Range<Int>, in text: inout Lookahead) -> DelimiterRun? {
    guard !text[run.lowerBound - 1].isWhitespace else { return nil }
    let marker = text[run.lowerBound]
    let position = stack.indexOfOpener { opener in
      let mayMatch = opener.range.count == run.count || max(opener.range.count, run.count) > 2
      return opener.marker == marker && mayMatch
    }
    return position.map { stack.openers[$0] }
  }

  private func startsNode(at index: Int, in text: inout Lookahead) -> Bool {
    guard !text[index].isAny(of: "*_~`\n"), case .token(let token) = grammar.finding(at: index, in: &text, by: self)
    else { return false }
    return token.isNode
  }
}
