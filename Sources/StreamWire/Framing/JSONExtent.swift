import MDBytes

/// Finds where a JSON object ends, a piece at a time.
struct JSONExtent: Sendable {
  /// Whether a byte was seen that no JSON object has there. The text then ends with its line.
  private(set) var isBroken = false
  private var depth = 0
  private var isInString = false
  private var isEscaped = false
  private(set) var isOneLine = true
  private var previous = UInt8.space
  private let expectsOneLine: Bool

  init(expectsOneLine: Bool = false) {
    self.expectsOneLine = expectsOneLine
  }

  /// The index after the object, or nil if it goes on.
  mutating func end<Text: RandomAccessCollection<UInt8>>(in bytes: Text, from start: Int) -> Int?
  where Text.Index == Int {
    for index in start..<bytes.endIndex {
      let byte = bytes[index]
      // A line that was cut short must not swallow the next one.
      if byte == "{", previous == .newline, isOneLine, expectsOneLine { return index }
      if isLast(byte) { return index + 1 }
    }
    return nil
  }

  private mutating func isLast(_ byte: UInt8) -> Bool {
    defer { previous = byte }
    if previous == .newline { isOneLine = false }
    if isInString, byte < .space { isBroken = true }
    if isBroken { return byte == .newline }
    if isInString {
      isInString = isEscaped || byte != "\""
      isEscaped = !isEscaped && byte == "\\"
      return false
    }
    switch byte {
    case "{", "[": depth += 1
    case "}", "]": depth -= 1
    case "\"": isInString = true
    default: isBroken = !(byte.isWhitespace || byte.isDigit || byte.isAny(of: ":,.+-EINaefilnrstuy"))
    }
    if depth <= 0, !byte.isAny(of: "}]") { isBroken = true }
    return depth == 0 && !isBroken
  }
}
