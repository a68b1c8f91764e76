import MDBytes

/// Writes JSON. Each `key` is all the punctuation and the name before a value.
extension ByteBuffer {
  @inlinable @inline(__always) package mutating func append(_ key: StaticString, number: Int) {
    append(text: key)
    // A frame has six numbers, and making a string of each would take a tenth of its time.
    append(atMost: 20) { room in
      var count = 1
      var rest = number / 10
      while rest > 0 {
        count += 1
        rest /= 10
      }
      rest = max(0, number)
      for index in (0..<count).reversed() {
        room[index] = UInt8(ascii: "0") + UInt8(truncatingIfNeeded: rest % 10)
        rest /= 10
      }
      return count
    }
  }

  @inlinable package mutating func append(_ key: StaticString, string: String?) {
    guard let string else { return }
    append(text: key)
    string.withBytes { JSONString.appendQuoted($0, to: &self) }
  }
}
