import Bytes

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
    /// For a string, without its quotes.
    var range: Range<Int>
    /// The index of the token after this value and all that it holds.
    var next: Int
  }

  private let tape: Tape
  /// Negative for a value that is missing.
  private let index: Int

  /// - Parameter closingAtEnd: Whether a text that stops early gives the values that it has so far.
  package init(parsing bytes: [UInt8], closingAtEnd: Bool = false) throws(JSONError) {
    self.init(tape: Tape(bytes: bytes, tokens: try JSONParser.tokens(of: bytes, closingAtEnd: closingAtEnd)), index: 0)
  }

  private init(tape: Tape, index: Int) {
    self.tape = tape
    self.index = index
  }

  private var kind: Token.Kind { index < 0 ? .null : tape.tokens[index].kind }
  private var raw: ArraySlice<UInt8> { tape.bytes[tape.tokens[index].range] }

  /// Whether the value is there and is not null.
  package var exists: Bool { kind != .null }
  package var isObject: Bool { kind == .object }
  package var isArray: Bool { kind == .array }
  package var isString: Bool { kind == .string || kind == .escapedString }

  package var bool: Bool? { kind == .yes ? true : kind == .no ? false : nil }
  package var int: Int? { kind == .number ? Int(String(bytes: raw)) : nil }

  package var string: String? {
    if kind == .string { return String(bytes: raw) }
    var bytes: [UInt8] = []
    guard appendString(to: &bytes) else { return nil }
    return String(bytes: JSONString.replacingLoneSurrogates(in: bytes))
  }

  /// Adds the string's bytes, and returns false if the value is no string. See ``JSONString`` for half characters.
  @discardableResult
  package func appendString(to bytes: inout [UInt8]) -> Bool {
    if kind == .string { bytes += raw } else if kind == .escapedString { JSONString.unescape(raw, into: &bytes) }
    return isString
  }

  /// The value as it was written.
  package var source: String {
    index < 0 ? "null" : isString ? "\"\(String(bytes: raw))\"" : String(bytes: raw)
  }

  /// A string's content, or else the source of a value that exists.
  package var text: String? { exists ? string ?? source : nil }

  package subscript(key: StaticString) -> JSON {
    key.withUTF8Buffer { member(named: $0) }
  }

  package subscript(position: Int) -> JSON {
    var rest = elements.dropFirst(position).makeIterator()
    return rest.next() ?? JSON(tape: tape, index: -1)
  }

  /// The values in an array. Anything else has none.
  package var elements: Elements {
    Elements(parent: self, position: index + 1, end: isArray ? tape.tokens[index].next : 0)
  }

  /// The members of an object, in the order written.
  package var members: [(key: String, value: JSON)] {
    var rest = Elements(parent: self, position: index + 1, end: isObject ? tape.tokens[index].next : 0)
    var members: [(key: String, value: JSON)] = []
    while let key = rest.next()?.string, let value = rest.next() { members.append((key, value)) }
    return members
  }

  package subscript(pointer: JSONPointer) -> JSON {
    pointer.steps.reduce(self) { value, step in
      guard value.isArray, let position = Int(String(bytes: step)), position >= 0 else {
        return step.withUnsafeBufferPointer(value.member(named:))
      }
      return value[position]
    }
  }

  private func member(named name: UnsafeBufferPointer<UInt8>) -> JSON {
    var key = index + 1
    let end = isObject ? tape.tokens[index].next : 0
    while key < end {
      if isKey(at: key, named: name) { return JSON(tape: tape, index: key + 1) }
      key = tape.tokens[key + 1].next
    }
    return JSON(tape: tape, index: -1)
  }

  private func isKey(at key: Int, named name: UnsafeBufferPointer<UInt8>) -> Bool {
    let token = tape.tokens[key]
    guard token.kind == .string else { return JSON(tape: tape, index: key).string?.utf8.elementsEqual(name) == true }
    return token.range.count == name.count
      && name.indices.allSatisfy { tape.bytes[token.range.lowerBound + $0] == name[$0] }
  }

  package struct Elements: Sequence, IteratorProtocol {
    fileprivate let parent: JSON
    fileprivate var position: Int
    fileprivate let end: Int

    package mutating func next() -> JSON? {
      guard position < end else { return nil }
      defer { position = parent.tape.tokens[position].next }
      return JSON(tape: parent.tape, index: position)
    }
  }
}
