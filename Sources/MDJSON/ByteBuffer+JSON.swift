import MDBytes

/// Writes JSON. Each `key` is all the punctuation and the name before a value.
extension ByteBuffer {
  @inlinable @inline(__always) package mutating func append(_ key: StaticString, number: Int) {
    guard number < 100_000_000 else { return append(key, large: number) }
    // A frame has six numbers, and making a string of each would take a quarter of its time.
    let digits = Self.eightDigits(of: UInt64(Swift.max(0, number)))
    let zeroCount = Swift.min(digits.trailingZeroBitCount / 8, 7)
    let keyCount = key.utf8CodeUnitCount
    append(atMost: keyCount + 8) { room in
      let start = UnsafeMutableRawPointer(room.baseAddress.unsafelyUnwrapped)
      start.copyMemory(from: key.utf8Start, byteCount: keyCount)
      let text = (digits | 0x3030_3030_3030_3030) &>> UInt64(truncatingIfNeeded: zeroCount &* 8)
      start.storeBytes(of: text.littleEndian, toByteOffset: keyCount, as: UInt64.self)
      return keyCount &+ 8 &- zeroCount
    }
  }

  @usableFromInline package mutating func append(_ key: StaticString, large number: Int) {
    append(text: key)
    append(String(number))
  }

  /// One in each byte, the first in the lowest. Each step divides all the lanes at once, by multiplying.
  @inlinable @inline(__always) static func eightDigits(of number: UInt64) -> UInt64 {
    let fours = number / 10_000 | (number % 10_000) &<< 32
    let hundreds = (fours &* 10_486) &>> 20 & 0x0000_007F_0000_007F
    let twos = hundreds | (fours &- hundreds &* 100) &<< 16
    let tens = (twos &* 103) &>> 10 & 0x000F_000F_000F_000F
    return tens | (twos &- tens &* 10) &<< 8
  }

  @inlinable @inline(__always) package mutating func append(_ key: StaticString, string: String?) {
    guard let string else { return }
    append(text: key)
    string.withBytes { JSONString.appendQuoted($0, to: &self) }
  }
}
