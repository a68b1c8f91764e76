import MDBytes

/// How much of the start of a long paragraph can be parsed for the last time, read from a scanner's state.
struct SettlingPoint {
  /// A word is split only if it is longer than this.
  private static let wordLimit = 256

  private(set) var index: Int
  /// Set if later text might have changed what lies before the index.
  private(set) var exceededLimit: Limits.Kind?

  init(in text: Bytes, grammar: InlineGrammar) {
    var scanner = InlineScanner(grammar: grammar)
    scanner.scanDecided(text)
    let limits = grammar.limits
    index = scanner.cutBeforeDoubt ?? scanner.cut
    let word = text.part(max(index, text.droppingLast { !$0.isWhitespace }.endIndex)...)
    let isLong = word.count > Self.wordLimit
    // An address stays whole however long it is, as an embedded image does.
    if isLong, ["://", "](", "]:", "www."].contains(where: word.contains(text:)) { return }
    let markerCount = word.count { $0.isAny(of: "*_~`!<[]&@") }
    if text.count - index > limits.openSpanSize {
      exceededLimit = .openSpanSize
    } else if scanner.stack.count > limits.openMarkers {
      exceededLimit = .openMarkers
    } else if word.count > limits.wordLength, markerCount > word.count / 4 {
      exceededLimit = .wordLength
    }
    let isAtRest = scanner.stack.isEmpty && scanner.cutBeforeDoubt == nil && scanner.index == text.count
    let splitsWord = isLong && isAtRest && word.suffix(2).allSatisfy { $0.isAlphanumeric }
    guard exceededLimit != nil || splitsWord else { return }
    // A cut that is only in doubt is still the best one.
    let isCutNear = text.count - scanner.cut <= Self.wordLimit
    index = isCutNear ? scanner.cut : text.startOfCharacter(before: text.droppingLast { $0.isWhitespace }.endIndex)
  }
}
