import MDBytes

/// A value in a parsed JSON text. A lookup that finds nothing gives a value that is null, so lookups chain.
///
/// Parsing only notes where each value lies. Strings and numbers are decoded when asked for, and most never are.
package struct JSON: Sendable {
  final class Tape: Sendable {
    let bytes: [UInt8]
    let tokens: [Token]

    init(bytes: [UInt8], tokens: [Token]) {
      self.bytes = bytes
      self.tokens = tokens
    }
  }

  struct Token: Sendable {
    enum Kind { case object, array, string, escapedString, number, yes, no, null }

    var kind: Kind
    /// For an object, a bit for each key, which answers most lookups of a key that it lacks.
    var keys: UInt32 = 0
    /// For a string, without its quotes.
    var range: Range<Int>
    /// The index of the token after this value and all that it holds.
    var next: Int

    static func bit(forKey key: Bytes) -> UInt32 {
      1 &<< UInt32(truncatingIfNeeded: key.count &* 7 &+ Int(key.first ?? 0))
    }
  }

  package static var missing: JSON { JSON(tape: nil, index: 0, kind: .null, keys: 0) }

  /// Nil for a value that is missing, so that a failed lookup, as most are, retains nothing.
  private let tape: Tape?
  private let kind: Token.Kind
  private let keys: UInt32
  private let index: Int

  /// - Parameters:
  ///   - closingAtEnd: Whether a text that stops early gives the values that it has so far.
  ///   - isStrict: If not, `NaN` and `Infinity`, which Python writes, count as null.
  package init(parsing bytes: [UInt8], closingAtEnd: Bool = false, isStrict: Bool = false) throws(JSONError) {
    let tokens = try JSONParser.tokens(of: bytes, closingAtEnd: closingAtEnd, isStrict: isStrict)
    self.init(tape: Tape(bytes: bytes, tokens: tokens), index: 0)
  }

  private init(tape: Tape, index: Int) {
    self.init(tape: tape, index: index, kind: tape.tokens[index].kind, keys: tape.tokens[index].keys)
  }

  private init(tape: Tape?, index: Int, kind: Token.Kind, keys: UInt32) {
    self.keys = keys
    self.tape = tape
    self.index = index
    self.kind = kind
  }

  private var raw: ArraySlice<UInt8> { tape.map { $0.bytes[$0.tokens[index].range] } ?? [] }
  /// The index of the token after this value and all that it holds.
  private var end: Int { tape?.tokens[index].next ?? 0 }

  /// Where the value lies in the text. For a string, that is without its quotes.
  package var range: Range<Int> { tape?.tokens[index].range ?? 0..<0 }

  /// Whether the value is there and is not null.
  package var exists: Bool { kind != .null }
  package var isObject: Bool { kind == .object }
  package var isArray: Bool { kind == .array }
  var isNumber: Bool { kind == .number }
  package var isString: Bool { kind == .string || kind == .escapedString }

  package var bool: Bool? { kind == .yes ? true : kind == .no ? false : nil }
  package var int: Int? { kind == .number ? raw.withUnsafeBufferPointer { Int(String(bytes: $0)) } : nil }

  package var string: String? {
    if kind == .string { return String(bytes: raw) }
    var bytes: [UInt8] = []
    guard appendString(to: &bytes) else { return nil }
    return String(bytes: JSONString.replacingLoneSurrogates(in: bytes))
  }

  /// Adds the string's bytes, and returns false if the value is no string. See ``JSONString`` for half characters.
  @discardableResult
  package func appendString(to bytes: inout [UInt8]) -> Bool {
    if kind == .string { bytes += raw }
    if kind == .escapedString { raw.withUnsafeBufferPointer { JSONString.unescape($0, into: &bytes) } }
    return isString
  }

  /// The value as it was written.
  package var source: String {
    tape == nil ? "null" : isString ? "\"\(String(bytes: raw))\"" : String(bytes: raw)
  }

  /// A string's content, or else the source of a value that exists.
  package var text: String? { exists ? string ?? source : nil }

  /// This value if it exists, and else the other.
  package func or(_ other: @autoclosure () -> JSON) -> JSON { exists ? self : other() }

  package subscript(key: StaticString) -> JSON {
    key.withUTF8Buffer { member(named: $0) }
  }

  package subscript(position: Int) -> JSON {
    var rest = elements.dropFirst(position).makeIterator()
    return rest.next() ?? .missing
  }

  /// The values in an array. Anything else has none.
  package var elements: Elements {
    Elements(parent: self, position: index + 1, end: isArray ? end : 0)
  }

  /// The members of an object, in the order written.
  package var members: [(key: String, value: JSON)] {
    var rest = Elements(parent: self, position: index + 1, end: isObject ? end : 0)
    var members: [(key: String, value: JSON)] = []
    while let key = rest.next()?.string, let value = rest.next() { members.append((key, value)) }
    return members
  }

  subscript(step step: [UInt8]) -> JSON {
    guard isArray, let position = Int(String(bytes: step)), position >= 0 else {
      return step.withUnsafeBufferPointer(member(named:))
    }
    return self[position]
  }

  private func member(named name: Bytes) -> JSON {
    guard keys & Token.bit(forKey: name) != 0, let tape else { return .missing }
    let found = tape.tokens.withUnsafeBufferPointer { tokens in
      tape.bytes.withUnsafeBufferPointer { bytes -> Int? in
        var key = index + 1
        while key < tokens[index].next {
          let written = bytes.part(tokens[key].range)
          let isMatch =
            tokens[key].kind == .string
            ? written.hasSameBytes(as: name) : JSON(tape: tape, index: key).string?.utf8.elementsEqual(name) == true
          if isMatch { return key + 1 }
          key = tokens[key + 1].next
        }
        return nil
      }
    }
    return found.map { JSON(tape: tape, index: $0) } ?? .missing
  }

  package struct Elements: Sequence, IteratorProtocol {
    fileprivate let parent: JSON
    fileprivate var position: Int
    fileprivate let end: Int

    package mutating func next() -> JSON? {
      guard position < end, let tape = parent.tape else { return nil }
      defer { position = tape.tokens[position].next }
      return JSON(tape: tape, index: position)
    }
  }
}
