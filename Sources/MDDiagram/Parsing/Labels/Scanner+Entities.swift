import MDBytes

extension Scanner {
  private static let entities: [(StaticString, Unicode.Scalar)] = [
    ("quot", "\""), ("amp", "&"), ("lt", "<"), ("gt", ">"), ("apos", "'"), ("nbsp", " "), ("num", "#"), ("semi", ";"),
    ("lpar", "("), ("rpar", ")"), ("rarr", "→"), ("larr", "←"), ("le", "≤"), ("ge", "≥"), ("times", "×"),
  ]

  /// Words after which `#35;` is the number of something.
  private static let numberedThings: [StaticString] = [
    "issue", "issues", "pr", "mr", "bug", "ticket", "order", "request", "build", "step", "task", "item", "invoice",
    "fix", "fixes", "close", "closes", "resolves", "merge", "see",
  ]

  /// Mermaid writes `#quot;` and `#35;`. Models also write them as HTML does. `before` is the label up to here.
  mutating func takeEntity(after before: Span) -> Unicode.Scalar? {
    var ahead = self
    guard ahead.take("&#") || ahead.take("#") || ahead.take("&") else { return nil }
    let named = ahead.take(oneOf: Self.entities)
    guard let scalar = named ?? ahead.takeNumber().flatMap({ Unicode.Scalar($0) }), ahead.take(";") else { return nil }
    let isBareNumber = named == nil && !rest.hasPrefix("&#")
    if isBareNumber, !Self.isMeant(scalar, after: before, before: ahead.next) { return nil }
    self = ahead
    return scalar
  }

  /// Whether a bare code stands for its character. In `Fix #12; retry` it is a number before a semicolon.
  private static func isMeant(_ scalar: Unicode.Scalar, after before: Span, before next: UInt8) -> Bool {
    let words = before.withoutEndSpace
    let lastWord = Scanner(words[words.droppingLast { $0.isLetter }.endIndex...])
    let isNumbered = numberedThings.contains { thing in
      var word = lastWord
      return word.take(word: thing)
    }
    if isNumbered { return false }
    let standsAlone = (before.last ?? .space).isWhitespace && next.isWhitespace
    switch scalar.value {
    case ..<0x80: return standsAlone ? UInt8(scalar.value).isAny(of: "#;\"&<>|") : UInt8(scalar.value).isPunctuation
    case ..<0xA0: return false
    // Signs, arrows and emoji.
    case 0xA9, 0xAE, 0xD7, 0x2010...0x2BFF, 0x1F000...0x1FAFF: return true
    default: return !standsAlone
    }
  }
}
