import MDBytes

/// The source cannot be drawn as it was written.
struct Refusal: Error {}

func require(_ condition: Bool) throws(Refusal) {
  if !condition { throw Refusal() }
}

typealias Span = ArraySlice<UInt8>

extension Span {
  var trimmed: Span { drop { $0.isWhitespace }.droppingLast { $0.isWhitespace } }

  func hasPrefix(_ text: StaticString) -> Bool { has(text, at: startIndex) }
  func hasSuffix(_ text: StaticString) -> Bool { has(text, at: endIndex - text.utf8CodeUnitCount) }
  func equals(_ text: StaticString) -> Bool { count == text.utf8CodeUnitCount && hasPrefix(text) }
  func firstIndex(ofText text: StaticString) -> Int? { indices.first { has(text, at: $0) } }

  /// What stands between `opener` and `closer`, if it starts and ends with them.
  func inside(_ opener: StaticString, _ closer: StaticString) -> Span? {
    let isLongEnough = count >= opener.utf8CodeUnitCount + closer.utf8CodeUnitCount
    guard isLongEnough, hasPrefix(opener), hasSuffix(closer) else { return nil }
    return dropFirst(opener.utf8CodeUnitCount).dropLast(closer.utf8CodeUnitCount)
  }
}

extension UInt8 {
  var isNamePart: Bool { isAlphanumeric || self == "_" || self >= 0x80 }
}

/// A cursor with the moves that every kind of diagram needs. A `take` that fails does not move it.
struct Scanner {
  private(set) var rest: Span

  init(_ bytes: Span) {
    rest = bytes
  }

  /// The next byte, or a line end after the last.
  var next: UInt8 { rest.first ?? .newline }

  var isAtStatementEnd: Bool {
    let after = rest.drop { $0.isSpaceOrTab }
    return after.first?.isAny(of: "\r\n;") ?? true || after.hasPrefix("%%")
  }

  @discardableResult mutating func take(count: Int) -> Span {
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }

  @discardableResult mutating func take(while test: (UInt8) -> Bool) -> Span {
    take(count: rest.prefix(while: test).count)
  }

  @discardableResult mutating func take(_ text: StaticString) -> Bool {
    guard rest.hasPrefix(text) else { return false }
    take(count: text.utf8CodeUnitCount)
    return true
  }

  mutating func skipSpaces() {
    take { $0.isSpaceOrTab }
  }

  /// Takes `text` with the spaces around it.
  @discardableResult mutating func take(symbol text: StaticString) -> Bool {
    var ahead = self
    ahead.skipSpaces()
    guard ahead.take(text) else { return false }
    ahead.skipSpaces()
    self = ahead
    return true
  }

  /// Takes a whole word in any case, and the spaces after it.
  @discardableResult mutating func take(word: StaticString) -> Bool {
    var ahead = self
    for offset in 0..<word.utf8CodeUnitCount {
      guard ahead.next.uppercased == word.utf8Start[offset].uppercased else { return false }
      ahead.take(count: 1)
    }
    guard !ahead.next.isNamePart, ahead.next != "-" else { return false }
    ahead.skipSpaces()
    self = ahead
    return true
  }

  /// Takes a word that has an argument, and so is not the name of a node, as `style` is in `style --> B`.
  ///
  /// The case matters unless `inAnyCase`, for `Link "1" --> "*" Page` is about a class.
  mutating func take(command: StaticString, inAnyCase: Bool = false) -> Bool {
    guard inAnyCase || rest.hasPrefix(command) else { return false }
    var ahead = self
    guard ahead.take(word: command) else { return false }
    guard ahead.next.isNamePart || ahead.next.isAny(of: "\"`") else { return false }
    self = ahead
    return true
  }

  /// Takes a word that is a whole statement.
  mutating func take(statement word: StaticString) -> Bool {
    var ahead = self
    guard ahead.take(word: word), ahead.isAtStatementEnd else { return false }
    self = ahead
    return true
  }

  /// Takes the first of `choices` that stands here.
  mutating func take<Value>(oneOf choices: [(StaticString, Value)]) -> Value? {
    for (text, value) in choices where take(text) { return value }
    return nil
  }

  /// Takes everything up to `closer`, and drops that.
  mutating func take(through closer: StaticString) throws(Refusal) -> Span {
    guard let end = rest.firstIndex(ofText: closer) else { throw Refusal() }
    defer { take(closer) }
    return take(count: end - rest.startIndex)
  }

  @discardableResult mutating func takeLine() -> Span {
    take { !$0.isLineEnd }.trimmed
  }

  /// A hyphen or a dot is part of a name only inside it, so that `a-b-->c` has two names.
  mutating func takeName() throws(Refusal) -> Span {
    skipSpaces()
    var end = rest.skipping(from: rest.startIndex) { $0.isNamePart }
    try require(end > rest.startIndex)
    while end + 1 < rest.endIndex, rest[end].isAny(of: "-."), rest[end + 1].isNamePart {
      end = rest.skipping(from: end + 1) { $0.isNamePart }
    }
    return take(count: end - rest.startIndex)
  }

  /// At most seven digits, which no arithmetic here can overflow.
  mutating func takeNumber() -> Int? {
    let digits = rest.prefix(8).prefix { $0.isDigit }
    guard (1...7).contains(digits.count) else { return nil }
    return take(count: digits.count).reduce(0) { $0 * 10 + Int($1 - 0x30) }
  }

  /// Takes a bracket, its match and returns what is between. Brackets of its kind may nest, as in `(Call f(x))`.
  mutating func takeBracketed() throws(Refusal) -> Span {
    let opener = next
    let closer = UInt8(ascii: opener == "(" ? ")" : opener == "{" ? "}" : "]")
    take(count: 1)
    let start = rest
    // Only a quote at the start protects brackets. A later one may stand for inches.
    if rest.drop(while: { $0.isAny(of: "([{/\\ ") }).hasPrefix("\"") {
      let lead = try take(through: "\"")
      _ = try takeThroughClosingQuote()
      try skip(to: closer, from: opener, depth: lead.count { $0 == opener })
    } else {
      try skip(to: closer, from: opener, depth: 0)
    }
    defer { take(count: 1) }
    return start[..<rest.startIndex]
  }

  private mutating func skip(to closer: UInt8, from opener: UInt8, depth: Int) throws(Refusal) {
    var depth = depth
    while next != closer || depth > 0 {
      try require(!next.isLineEnd)
      // The `>` of a flag has no match of its own.
      if next == opener, opener != ">" { depth += 1 }
      if next == closer { depth -= 1 }
      take(count: 1)
    }
  }
}
