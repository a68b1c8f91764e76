import MDBytes

/// Writes JSON. Each `key` is all the punctuation and the name before a value.
extension ByteBuffer {
  /// Adds a few keys and numbers, which share one check for room.
  @inlinable @inline(__always) package mutating func appendFields(_ write: (inout JSONFields) -> Void) {
    append(atMost: JSONFields.size) { room in
      var fields = JSONFields(start: UnsafeMutableRawPointer(room.baseAddress.unsafelyUnwrapped))
      write(&fields)
      return fields.count
    }
  }

  @inlinable @inline(__always) package mutating func append(_ key: StaticString, number: Int) {
    appendFields { $0.add(key, number: number) }
  }

  @inlinable @inline(__always) package mutating func append(_ key: StaticString, string: String?) {
    guard let string else { return }
    append(text: key)
    string.withBytes { JSONString.appendQuoted($0, to: &self) }
  }
}

/// Room for keys and numbers. A frame has six numbers, and making a string of each would take a quarter of its time.
@usableFromInline
package struct JSONFields {
  @inlinable static var size: Int { 160 }

  @usableFromInline let start: UnsafeMutableRawPointer
  @usableFromInline var count = 0

  @inlinable init(start: UnsafeMutableRawPointer) {
    self.start = start
  }

  @inlinable @inline(__always) package mutating func add(_ text: StaticString) {
    precondition(count <= Self.size - text.utf8CodeUnitCount)
    (start + count).copyMemory(from: text.utf8Start, byteCount: text.utf8CodeUnitCount)
    count &+= text.utf8CodeUnitCount
  }

  /// A negative number is written as 0.
  @inlinable @inline(__always) package mutating func add(_ key: StaticString, number: Int) {
    add(key)
    guard number < 100_000_000 else { return count = Self.write(large: number, to: start, at: count) }
    precondition(count <= Self.size - 8)
    let digits = Self.eightDigits(of: UInt64(max(0, number)))
    let zeroCount = min(digits.trailingZeroBitCount / 8, 7)
    let text = (digits | 0x3030_3030_3030_3030) &>> UInt64(truncatingIfNeeded: zeroCount &* 8)
    start.storeBytes(of: text.littleEndian, toByteOffset: count, as: UInt64.self)
    count &+= 8 &- zeroCount
  }

  /// Returns where it ends.
  @usableFromInline static func write(large number: Int, to start: UnsafeMutableRawPointer, at offset: Int) -> Int {
    let digits = String(number).utf8
    UnsafeMutableRawBufferPointer(start: start + offset, count: size - offset).copyBytes(from: digits)
    return offset + digits.count
  }

  /// One in each byte, the first in the lowest. Each step divides all the lanes at once, by multiplying.
  @inlinable @inline(__always) static func eightDigits(of number: UInt64) -> UInt64 {
    let fours = number / 10_000 | (number % 10_000) &<< 32
    let hundreds = (fours &* 10_486) &>> 20 & 0x0000_007F_0000_007F
    let twos = hundreds | (fours &- hundreds &* 100) &<< 16
    let tens = (twos &* 103) &>> 10 & 0x000F_000F_000F_000F
    return tens | (twos &- tens &* 10) &<< 8
  }
}
