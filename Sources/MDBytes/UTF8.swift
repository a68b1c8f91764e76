package let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

extension UInt8 {
  @inlinable package var isContinuation: Bool { self & 0xC0 == 0x80 }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// The bytes without a last character that has only partly arrived.
  @inlinable package var wholeCharacters: SubSequence {
    var lead = endIndex - 1
    while lead >= startIndex, endIndex - lead < 4, self[lead].isContinuation { lead -= 1 }
    guard lead >= startIndex, self[lead] >= 0xC2, self[lead] <= 0xF4 else { return self[...] }
    return endIndex - lead < (~self[lead]).leadingZeroBitCount ? self[..<lead] : self[...]
  }
}

extension String {
  /// Lends the UTF-8 without copying it.
  @inlinable package func withBytes<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    var text = self
    return text.withUTF8(body)
  }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// The character that starts at `index`, and where the next one starts. The bytes must be valid UTF-8.
  @inlinable @inline(__always) package func scalar(at index: Int) -> (value: UInt32, end: Int) {
    let lead = self[index]
    guard lead >= 0xC0 else { return (UInt32(lead), index + 1) }
    if lead & 0xF0 == 0xE0, index &+ 3 <= endIndex {
      return (
        UInt32(lead & 0x0F) &<< 12 | UInt32(self[index &+ 1] & 0x3F) &<< 6 | UInt32(self[index &+ 2] & 0x3F), index &+ 3
      )
    }
    let length = (~lead).leadingZeroBitCount
    let end = Swift.min(index + length, endIndex)
    var value = UInt32(lead & (0x7F >> length))
    for position in index + 1..<end { value = value << 6 | UInt32(self[position] & 0x3F) }
    return (value, end)
  }
}

extension String {
  /// Unlike `init(repeating:count:)`, this makes no string for each copy.
  @inlinable package func repeated(_ count: Int) -> String {
    withBytes { text in
      String(unsafeUninitializedCapacity: text.count * count) { buffer in
        for index in 0..<text.count * count { buffer[index] = text[text.count == 1 ? 0 : index % text.count] }
        return text.count * count
      }
    }
  }
}
