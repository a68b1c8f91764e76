import MDBytes

package enum JSONError: Error, Equatable {
  case malformed(offset: Int)
  case truncated
  case tooDeep

  package static let depthLimit = 256
}

/// Checks a JSON text and lists its values in order. It does not recurse.
struct JSONParser {
  private enum Expected { case value, valueOrEnd, key, keyOrEnd, colon, commaOrEnd }

  private let bytes: Bytes
  private let closesAtEnd: Bool
  private let isStrict: Bool
  private var position = 0
  private var tokens: [JSON.Token] = []
  /// The innermost open container. Until it closes, its `next` holds the one around it.
  private var container = -1
  private var depth = 0
  private var expected = Expected.value

  static func tokens(of bytes: [UInt8], closingAtEnd: Bool, isStrict: Bool) throws(JSONError) -> [JSON.Token] {
    try bytes.withUnsafeBufferPointer { bytes throws(JSONError) in
      var parser = JSONParser(bytes: bytes, closesAtEnd: closingAtEnd, isStrict: isStrict)
      parser.tokens.reserveCapacity(30)
      try parser.run()
      return parser.tokens
    }
  }

  private var isInObject: Bool { tokens[container].kind == .object }

  private mutating func run() throws(JSONError) {
    do throws(JSONError) {
      while position < bytes.count { try step() }
      if depth > 0 || tokens.isEmpty { throw .truncated }
    } catch {
      guard error == .truncated, closesAtEnd, depth > 0 else { throw error }
      // A key without its value is dropped.
      if expected == .colon || (expected == .value && isInObject) { tokens.removeLast() }
      while depth > 0 { close(at: bytes.count) }
    }
  }

  private mutating func step() throws(JSONError) {
    let byte = bytes[position]
    if byte.isWhitespace {
      position += 1
      return
    }
    switch expected {
    case .colon where byte == ":":
      expected = .value
      position += 1
    case .commaOrEnd where byte == "," && depth > 0:
      expected = isInObject ? .key : .value
      position += 1
    case .commaOrEnd where depth > 0 && byte == (isInObject ? "}" : "]"), .keyOrEnd where byte == "}",
      .valueOrEnd where byte == "]":
      close(at: position + 1)
    case .key where byte == "\"", .keyOrEnd where byte == "\"":
      try readString()
      let key = tokens[tokens.count - 1]
      tokens[container].keys |=
        key.kind == .string ? JSON.Token.bit(forKey: bytes.part(key.range)) : .max
      expected = .colon
    case .value, .valueOrEnd:
      try readValue(startingWith: byte)
    default:
      throw .malformed(offset: position)
    }
  }

  private mutating func readValue(startingWith byte: UInt8) throws(JSONError) {
    switch byte {
    case "{": return try open(.object)
    case "[": return try open(.array)
    case "\"": try readString()
    case "t": try read("true", as: .yes)
    case "f": try read("false", as: .no)
    case "n": try read("null", as: .null)
    case "N" where !isStrict: try read("NaN", as: .null)
    case "I" where !isStrict: try read("Infinity", as: .null)
    case "-" where !isStrict && bytes.has("I", at: position + 1): try read("-Infinity", as: .null)
    default: try readNumber()
    }
    expected = .commaOrEnd
  }

  private mutating func open(_ kind: JSON.Token.Kind) throws(JSONError) {
    guard depth < JSONError.depthLimit else { throw .tooDeep }
    tokens.append(JSON.Token(kind: kind, range: position..<position, next: container))
    container = tokens.count - 1
    depth += 1
    position += 1
    expected = kind == .object ? .keyOrEnd : .valueOrEnd
  }

  private mutating func close(at end: Int) {
    let open = tokens[container]
    tokens[container] = JSON.Token(
      kind: open.kind, keys: open.keys, range: open.range.lowerBound..<end, next: tokens.count)
    container = open.next
    depth -= 1
    position = end
    expected = .commaOrEnd
  }

  private mutating func add(_ kind: JSON.Token.Kind, _ range: Range<Int>) {
    tokens.append(JSON.Token(kind: kind, range: range, next: tokens.count + 1))
    position = range.upperBound
  }

  private mutating func read(_ word: StaticString, as kind: JSON.Token.Kind) throws(JSONError) {
    guard bytes.has(word, at: position) else {
      throw word.withUTF8Buffer { $0.starts(with: bytes[position...]) } ? .truncated : .malformed(offset: position)
    }
    add(kind, position..<position + word.utf8CodeUnitCount)
  }

  private mutating func readNumber() throws(JSONError) {
    var end = position + (bytes[position] == "-" ? 1 : 0)
    end = bytes.has("0", at: end) ? end + 1 : try digits(from: end)
    if bytes.has(".", at: end) { end = try digits(from: end + 1) }
    if end < bytes.count, bytes[end] | 0x20 == "e" {
      end = try digits(from: end + (bytes.has("-", at: end + 1) || bytes.has("+", at: end + 1) ? 2 : 1))
    }
    add(.number, position..<end)
  }

  private func digits(from start: Int) throws(JSONError) -> Int {
    let end = bytes.skipping(from: start) { $0.isDigit }
    guard end > start else { throw start >= bytes.count ? .truncated : .malformed(offset: start) }
    return end
  }

  private mutating func readString() throws(JSONError) {
    let (end, hasEscape, isMalformed) = JSONString.scan(bytes, from: position + 1)
    guard !isMalformed else { throw .malformed(offset: end) }
    let isClosed = bytes.has("\"", at: end)
    guard isClosed || closesAtEnd else { throw .truncated }
    add(hasEscape ? .escapedString : .string, position + 1..<end)
    position = isClosed ? end + 1 : bytes.count
  }
}
