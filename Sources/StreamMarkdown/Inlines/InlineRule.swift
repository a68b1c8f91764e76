import MDBytes

/// Reads one kind of inline syntax. It is tried at each of its trigger bytes, and changes nothing.
///
/// It need not care whether the text is complete. If it has looked past the end, the scanner asks again later, and
/// meanwhile takes the finding for a preview's guess.
struct InlineRule: Sendable {
  /// What a rule has found.
  enum Finding {
    case token(Token)
    case delimiterRun(DelimiterRun)
    /// `[` or `![`.
    case openingBracket(DelimiterStack.Bracket)
    /// `]`, with the target if it ends an inline link.
    case closingBracket(Token)
    case tag(Span, Range<Int>, isCloser: Bool)
    /// A preview ends here, until more text says what this is.
    case undecided

    init(_ kind: Token.Kind, _ range: Range<Int>, hint: [UInt8] = []) {
      self = .token(Token(kind, range, hint: hint))
    }

    /// Reads these bytes as other markdown, or as nothing.
    init(replacing range: Range<Int>, with markdown: some Sequence<UInt8>) {
      self.init(.replaced, range, hint: Array(markdown))
    }
  }

  /// The switch that turns it on. CommonMark's own syntax has none.
  var name: Dialect.Rules = []
  let triggers: String
  /// If set, it is tried only where one of these bytes stands next to the trigger, or at either end of the text.
  var neighbors: String?
  let read: @Sendable (_ index: Int, _ text: inout Lookahead, _ scanner: InlineScanner) -> Finding?

  /// In the order in which they are tried. The first finding counts.
  static let all: [InlineRule] = [
    .windowsPaths, .spacedPaths, .math, .bareCommands, .bareScripts, .citationMarks, .footnotes, .citations,
    .directives, .citingTags, .markup, .tags, .addressEnds, .doubleTilde, .literalMarkers, .cjkEmphasis,
    .lenientEmphasis, .fenceAfterProse,
    .escapedBackticks,
    .escape, .entity, .lineEnd, .codeSpan, .delimiterRun, .openingBracket, .closingBracket, .angleBracket,
    .caret, .bareAddress, .emailAddress,
  ]
}

/// The rules that are in force, by trigger byte.
final class InlineGrammar: Sendable {
  let dialect: Dialect
  let limits: Limits
  private let rules: [InlineRule]
  /// For each byte, a bit for each of the rules that it triggers.
  private let masks: [UInt64]
  /// The same for the rules that may be tried next to it.
  private let neighborMasks: [UInt64]

  init(dialect: Dialect, limits: Limits, rules: [InlineRule] = InlineRule.all) {
    self.dialect = dialect
    self.limits = limits
    self.rules = [InlineRule(spans: dialect.spans)] + rules.filter { dialect.rules.contains($0.name) }
    var masks = [UInt64](repeating: 0, count: 256)
    var neighborMasks = masks
    var needNoNeighbor: UInt64 = 0
    for (number, rule) in self.rules.enumerated() {
      let bit: UInt64 = 1 << number
      for byte in rule.triggers.utf8 where !byte.isContinuation { masks[Int(byte)] |= bit }
      for byte in (rule.neighbors ?? "").utf8 { neighborMasks[Int(byte)] |= bit }
      if rule.neighbors == nil { needNoNeighbor |= bit }
    }
    self.masks = masks
    self.neighborMasks = neighborMasks.map { $0 | needNoNeighbor }
  }

  /// The first byte from `start` at which a rule is to be tried, or the end.
  @inline(__always) func nextTrigger(in text: Bytes, from start: Int) -> Int {
    masks.withUnsafeBufferPointer { masks in
      func mask(at index: Int) -> UInt64 { masks[Int(text[index])] }
      var index = start
      while index < text.count {
        // Plain text passes four bytes at a time.
        if index &+ 4 <= text.count,
          mask(at: index) | mask(at: index &+ 1) | mask(at: index &+ 2) | mask(at: index &+ 3) == 0
        {
          index &+= 4
        } else if mask(at: index) == 0 || rules(at: index, in: text) == 0 {
          index &+= 1
        } else {
          break
        }
      }
      return index
    }
  }

  @inline(__always) private func rules(at index: Int, in text: Bytes) -> UInt64 {
    let triggered = masks[Int(text[index])]
    guard index > 0, index + 1 < text.count else { return triggered }
    return triggered & (neighborMasks[Int(text[index - 1])] | neighborMasks[Int(text[index + 1])])
  }

  func finding(at index: Int, in text: inout Lookahead, by scanner: InlineScanner) -> InlineRule.Finding? {
    guard !text.ends(at: index) else { return nil }
    var mask = rules(at: index, in: text.bytes)
    while mask != 0 {
      if let finding = rules[mask.trailingZeroBitCount].read(index, &text, scanner) { return finding }
      mask &= mask - 1
    }
    return nil
  }
}
