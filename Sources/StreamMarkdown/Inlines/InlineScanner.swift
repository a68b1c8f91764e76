import MDBytes

/// Turns the text of a paragraph, heading or cell into tokens, from left to right, and carries on when the text grows.
///
/// At each trigger byte it asks the rules, and pairs what they find on its delimiter stack. It stops before the first
/// finding that more text could change. A copy then reads that tail as the text's ending demands.
struct InlineScanner: Sendable {
  private static let usualTokenCount = 6

  let grammar: InlineGrammar
  /// The first byte that has not been read.
  private(set) var index = 0
  /// In the order of the text, less those that have been taken.
  private(set) var tokens: [Token] = []
  private(set) var stack = DelimiterStack()
  private(set) var findingCount = 0
  /// Whether it has had a token in which cmark may have a say.
  private(set) var mayNeedCMark = false
  private(set) var cost = InlineCost()
  /// The last cut: a place where nothing is open, so that the text on each side reads the same without the other.
  private(set) var cut = 0
  /// The last cut before the first thing that cmark may pair differently. Nil while there is no such thing.
  private(set) var cutBeforeDoubt: Int?

  /// Reads on as far as more text cannot change the findings. `bytes` must start with all that was given before.
  mutating func scanDecided(_ bytes: Bytes) {
    var text = Lookahead(bytes)
    while true {
      let trigger = grammar.nextTrigger(in: bytes, from: index)
      if stack.isEmpty { noteCut(in: bytes, upTo: trigger) }
      index = trigger
      guard index < bytes.count else { return }
      let finding = grammar.finding(at: index, in: &text, by: self)
      guard !text.hasSeenEnd else { return }
      take(finding, in: bytes)
    }
  }

  /// Reads the rest, up to the end or to what a preview holds back.
  mutating func scanRest(_ text: inout Lookahead) {
    while true {
      index = grammar.nextTrigger(in: text.bytes, from: index)
      guard index < text.bytes.count else { return }
      let finding = grammar.finding(at: index, in: &text, by: self)
      if case .undecided = finding { return }
      take(finding, in: text.bytes)
    }
  }

  /// Whether a text of this size ends in plain text, which more of the same would only lengthen.
  @inline(__always) func endsInPlainText(count: Int) -> Bool {
    // Whether an underscore shows as a span depends on what follows it, and so does a bracket.
    let isStackSettled = stack.count == stack.openers.count { $0.marker != "_" }
    guard index == count, tokens.last?.range.upperBound != count, isStackSettled else { return false }
    return !mayNeedCMark || !tokens.contains { $0.mayNeedCMark }
  }

  /// Removes the tokens before the last cut, which can change no more.
  mutating func takeTokensBeforeCut() -> [Token] {
    let count = tokens.firstIndex { $0.range.upperBound > cut } ?? tokens.count
    guard count < tokens.count else { return tokens.take() }
    defer { tokens.removeFirst(count) }
    return Array(tokens[..<count])
  }

  /// Whether a token ends here that cmark will see as a word, whatever its last byte is.
  func followsFeignedLetter(at index: Int) -> Bool {
    guard let token = tokens.last, token.range.upperBound == index else { return false }
    return token.isNode || !token.hint.isEmpty
  }

  /// A cut lies before the space or comma after a word, or between two characters outside ASCII.
  @inline(__always) private mutating func noteCut(in text: Bytes, upTo end: Int) {
    var place = min(end + 1, text.count)
    while place > max(index, 1) {
      place &-= 1
      let byte = text[place]
      let previous = text[place - 1]
      let endsWord = byte == "," ? previous.isAlphanumeric : byte.isWhitespace && !previous.isWhitespace
      guard endsWord || (byte >= 0xC0 && previous >= 0x80) else { continue }
      cut = place
      return
    }
  }

  private mutating func take(_ finding: InlineRule.Finding?, in text: Bytes) {
    let start = index
    switch finding {
    case .token(let token): add(token)
    case .delimiterRun(let run): take(run)
    case .openingBracket(let bracket):
      stack.brackets.append(bracket)
      index = bracket.range.upperBound
    case .closingBracket(let token):
      if !stack.closeBracket(asLink: token.range.count > 1) { noteDoubt() }
      add(token)
    case .tag(let span, let range, let isCloser):
      if isCloser { stack.closeTag(span) } else { stack.tags.append((span, range)) }
      add(Token(.foreign(isSure: true), range))
    case .undecided, nil:
      index += 1
      return
    }
    findingCount += 1
    cost.add(start..<index, of: text)
  }

  private mutating func add(_ token: Token) {
    if case .foreign(isSure: false) = token.kind { noteDoubt() }
    if token.mayNeedCMark { mayNeedCMark = true }
    append(token)
    index = token.range.upperBound
  }

  private mutating func append(_ token: Token) {
    if tokens.isEmpty { tokens.reserveCapacity(Self.usualTokenCount) }
    tokens.append(token)
  }

  private mutating func noteDoubt() {
    cutBeforeDoubt = cutBeforeDoubt ?? cut
  }

  private mutating func take(_ run: DelimiterRun) {
    let start = run.range.lowerBound..<run.range.lowerBound
    let end = run.range.upperBound..<run.range.upperBound
    if run.gluedSide == .before { add(Token(.text, start, hint: Mark.glue.bytes)) }
    var closer = run
    var isOurs = run.isSure
    while let pair = stack.pair(&closer, isOurs: &isOurs, depthLimit: grammar.limits.spanDepth) {
      if pair.crossesBracket { noteDoubt() }
      guard isOurs else { continue }
      let position = tokens.lastIndex { $0.range.lowerBound <= pair.opening.lowerBound }.map { $0 + 1 } ?? 0
      let opener = Token(.start(run.span(using: pair.opening.count)), pair.opening)
      if position == tokens.count { append(opener) } else { tokens.insert(opener, at: position) }
      tokens.append(Token(.end, pair.closing))
    }
    if !isOurs { add(Token(.foreign(isSure: true), end)) }
    if run.gluedSide == .after { add(Token(.text, end, hint: Mark.glue.bytes)) }
    if closer.canOpen, !closer.range.isEmpty { stack.openers.append(closer) }
    index = end.upperBound
  }
}
