import MDBytes

/// Reads and writes the escapes of JSON strings.
///
/// Half a surrogate pair is kept as three bytes, as if it were a character. Its other half joins it on arrival, even
/// from the next string: some servers end a delta between the two.
@usableFromInline
package enum JSONString {
  private static let surrogateLength = 3
  private static let longestEscape = 6
  /// Text is escaped in pieces of this size, so that the room for the worst case stays small.
  private static let pieceSize = 256

  @usableFromInline package static func appendQuoted(_ text: Bytes, to output: inout ByteBuffer) {
    var start = 0
    repeat {
      let piece = text.part(start..<min(start + pieceSize, text.count))
      let isFirst = start == 0
      start += piece.count
      output.append(atMost: piece.count * longestEscape + 2) { room in
        room[0] = UInt8(ascii: "\"")
        let end = escape(piece, into: room, at: isFirst ? 1 : 0)
        room[end] = UInt8(ascii: "\"")
        return start == text.count ? end + 1 : end
      }
    } while start < text.count
  }

  /// Returns where it has stopped writing.
  @inline(__always) private static func escape(
    _ text: Bytes, into room: UnsafeMutableBufferPointer<UInt8>, at start: Int
  )
    -> Int
  {
    var end = start
    var index = 0
    while index < text.count {
      if index &+ 8 <= text.count {
        let plainCount = copyWord(from: text, at: index, into: room, at: end)
        index &+= plainCount
        end &+= plainCount
        if plainCount == 8 { continue }
      }
      let byte = text[index]
      index &+= 1
      let isPlain = byte > UInt8(ascii: "\"") ? byte != "\\" && byte != 0x7F : byte == .space || byte == "!"
      if isPlain {
        room[end] = byte
        end &+= 1
      } else if byte == .newline || byte == "\"" || byte == "\\" {
        room[end] = UInt8(ascii: "\\")
        room[end &+ 1] = byte == .newline ? UInt8(ascii: "n") : byte
        end &+= 2
      } else {
        end = escape(control: byte, into: room, at: end)
      }
    }
    return end
  }

  /// Copies eight bytes, and returns how many come before the first that needs an escape.
  @inline(__always) private static func copyWord(
    from text: Bytes, at index: Int, into room: UnsafeMutableBufferPointer<UInt8>, at end: Int
  ) -> Int {
    let word = UnsafeRawBufferPointer(text).loadUnaligned(fromByteOffset: index, as: UInt64.self)
    UnsafeMutableRawBufferPointer(room).storeBytes(of: word, toByteOffset: end, as: UInt64.self)
    let lanes = word.littleEndian
    let ones: UInt64 = 0x0101_0101_0101_0101
    // Each difference has the top bit of an ASCII byte set if that is one to escape. Only later bytes get a borrow.
    let controlOrQuote = (lanes ^ (0x02 &* ones)) &- 0x21 &* ones
    let backslash = (lanes ^ (0x5C &* ones)) &- ones
    let delete = (lanes ^ (0x7F &* ones)) &- ones
    return ((controlOrQuote | backslash | delete) & ~lanes & (0x80 &* ones)).trailingZeroBitCount / 8
  }

  @inline(never) private static func escape(control: UInt8, into room: UnsafeMutableBufferPointer<UInt8>, at start: Int)
    -> Int
  {
    room[start...].initialize(fromContentsOf: (#"\u00"# + control.hexadecimal).utf8)
  }

  package static func quoted(_ text: String) -> String {
    var output = ByteBuffer()
    text.withBytes { appendQuoted($0, to: &output) }
    return output.takeString()
  }

  /// Where the text ends, less a first half that still waits for its second.
  package static func endOfWholePairs(in bytes: [UInt8]) -> Int {
    let start = bytes.count - surrogateLength
    return start >= 0 && bytes[start] == 0xED && bytes[start + 1] & 0xF0 == 0xA0 ? start : bytes.count
  }

  /// Adds text that has been unescaped already, and may start with the second half of a pair.
  @inline(__always) package static func append(unescaped text: Bytes, to output: inout [UInt8]) {
    guard text.count >= surrogateLength, text[0] == 0xED, text[1] & 0xF0 == 0xB0 else { return output += text }
    append(unit: 0xD000 | UInt32(text[1] & 0x3F) << 6 | UInt32(text[2] & 0x3F), to: &output)
    output += text.part(surrogateLength...)
  }

  package static func replacingLoneSurrogates(in bytes: [UInt8]) -> [UInt8] {
    var bytes = bytes
    for index in bytes.indices.dropLast(2) where bytes[index] == 0xED && bytes[index + 1] & 0xE0 == 0xA0 {
      bytes.replaceSubrange(index..<index + surrogateLength, with: "\u{FFFD}".utf8)
    }
    return bytes
  }

  /// Where a string's content stops: at its quote, at a fault, or where the bytes run out.
  package static func scan(_ bytes: Bytes, from start: Int) -> (
    end: Int, hasEscape: Bool, isMalformed: Bool
  ) {
    var end = start
    var hasEscape = false
    while true {
      end = bytes.find(UInt8(ascii: "\""), UInt8(ascii: "\\"), 0, orBelow: .space, from: end)
      guard end < bytes.count, bytes[end] != "\"" else { return (end, hasEscape, false) }
      guard let length = lengthOfEscape(at: end, in: bytes) else { return (end, hasEscape, true) }
      guard end + length <= bytes.count else { return (end, hasEscape, false) }
      end += length
      hasEscape = true
    }
  }

  /// Nil if no escape starts like this. The bytes may stop short of its end.
  private static func lengthOfEscape(at start: Int, in bytes: Bytes) -> Int? {
    guard bytes[start] == "\\" else { return nil }
    guard start + 1 < bytes.count, !bytes[start + 1].isAny(of: "n\"\\/bfrt") else { return 2 }
    return bytes[start + 1] == "u" && bytes[(start + 2)...].prefix(4).allSatisfy { $0.hexValue != nil } ? 6 : nil
  }

  /// `text` has passed ``scan(_:from:)``.
  package static func unescape(_ text: Bytes, into output: inout [UInt8]) {
    var index = text.startIndex
    while true {
      let escape = text.skipping(from: index) { $0 != "\\" }
      if escape > index { output += text.part(index..<escape) }
      guard escape < text.endIndex else { return }
      index = escape + 2
      switch text[escape + 1] {
      case "n": output.append(.newline)
      case "r": output.append(.carriageReturn)
      case "t": output.append(.tab)
      case "b": output.append(0x08)
      case "f": output.append(0x0C)
      case "u":
        append(unit: text[index..<index + 4].reduce(0) { $0 << 4 | UInt32($1.hexValue ?? 0) }, to: &output)
        index += 4
      case let byte: output.append(byte)
      }
    }
  }

  /// Adds one unit of UTF-16.
  private static func append(unit: UInt32, to output: inout [UInt8]) {
    var value = unit
    let first = endOfWholePairs(in: output)
    if unit & 0xFC00 == 0xDC00, first < output.count {
      value = 0x10000 + (UInt32(output[first + 1] & 0x0F) << 16 | UInt32(output[first + 2] & 0x3F) << 10 | unit & 0x3FF)
      output.removeLast(surrogateLength)
    }
    if let scalar = Unicode.Scalar(value) {
      UTF8.encode(scalar) { output.append($0) }
    } else {
      output += [0xED, UInt8(0x80 | value >> 6 & 0x3F), UInt8(0x80 | value & 0x3F)]
    }
  }
}
