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
  let read: @Sendable (_ index: Int, _ text: inout Lookahead, _ scanner: InlineScanner) -> Finding?

  /// In the order in which they are tried. The first finding counts.
  static let all: [InlineRule] = [
    .windowsPaths, .spacedPaths, .math, .bareCommands, .bareScripts, .citationMarks, .footnotes, .citations,
    .markup, .tags, .addressEnds, .doubleTilde, .literalMarkers, .cjkEmphasis, .lenientEmphasis, .fenceAfterProse,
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

  init(dialect: Dialect, limits: Limits, rules: [InlineRule] = InlineRule.all) {
    self.dialect = dialect
    self.limits = limits
    self.rules = [InlineRule(spans: dialect.spans)] + rules.filter { dialect.rules.contains($0.name) }
    var masks = [UInt64](repeating: 0, count: 256)
    for (number, rule) in self.rules.enumerated() {
      for byte in rule.triggers.utf8 where !byte.isContinuation { masks[Int(byte)] |= 1 << UInt64(number) }
    }
    self.masks = masks
  }

  /// The first trigger byte from `start`, or the end.
  func nextTrigger(in text: Bytes, from start: Int) -> Int {
    masks.withUnsafeBufferPointer { masks in text.skipping(from: start) { masks[Int($0)] == 0 } }
  }

  func finding(at index: Int, in text: inout Lookahead, by scanner: InlineScanner) -> InlineRule.Finding? {
    var mask = masks[Int(text[index])]
    while mask != 0 {
      if let finding = rules[mask.trailingZeroBitCount].read(index, &text, scanner) { return finding }
      mask &= mask - 1
    }
    return nil
  }
}
