import MDBytes

/// The rules for runs of `*`, `_` and `~`.
extension InlineRules {
  /// Only the innermost few matter, and looking no further keeps the pass linear.
  private static let openerLimit = 16

  mutating func readMarkers() {
    let marker = text[index]
    let run = index..<text.skipping(from: index) { $0 == marker }
    if marker == "_" { return rules.contains(.literalMarkers) && keepDunder(at: run) ? () : copy(upTo: run.upperBound) }
    // The preview hides a run at the very end, since it may grow.
    if ending == .inWord, run.upperBound == text.count { return copy(upTo: run.upperBound) }
    if marker == "~", run.count != 2 {
      return rules.contains(.doubleTilde) ? escape(upTo: run.upperBound) : copy(upTo: run.upperBound)
    }
    if marker == "*", rules.contains(.literalMarkers) {
      if awaitsSecondByte(after: run) { return wait() }
      if isLiteral(stars: run) { return escape(upTo: run.upperBound) }
    }
    let glue = rules.contains(.cjkEmphasis) ? cjkGlue(around: run) : (before: false, after: false)
    if glue.before { output += Mark.glue.bytes }
    copy(upTo: run.upperBound)
    if glue.after { output += Mark.glue.bytes }
    track(run)
  }

  /// The opener that this run would close.
  func indexOfOpener(closedBy run: Range<Int>) -> Int? {
    guard !byte(at: run.lowerBound - 1).isWhitespace else { return nil }
    return openers.lastIndex {
      $0.marker == text[run.lowerBound] && ($0.count == run.count || max($0.count, run.count) > 2)
    }
  }

  private mutating func track(_ run: Range<Int>) {
    var rest = run
    while !rest.isEmpty, let position = indexOfOpener(closedBy: rest) {
      let used = min(rest.count, openers[position].count)
      openers[position].count -= used
      openers.removeSubrange((openers[position].count == 0 ? position : position + 1)...)
      rest = rest.dropLast(used)
    }
    let (before, after) = (byte(at: run.lowerBound - 1), byte(at: run.upperBound))
    guard rest == run, !after.isWhitespace, !(before.isAlphanumeric && after.isPunctuation) else { return }
    if openers.count == Self.openerLimit { openers.removeFirst() }
    openers.append(Opener(marker: text[run.lowerBound], count: run.count, index: run.lowerBound))
  }
}
