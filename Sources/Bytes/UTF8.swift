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
  /// Decodes UTF-8, with U+FFFD in place of what is invalid.
  @inlinable package init(bytes: some Collection<UInt8>) {
    self = bytes.withContiguousStorageIfAvailable(String.decoding) ?? String(decoding: bytes, as: UTF8.self)
  }

  /// The standard library checks text outside ASCII several times more slowly than this.
  @usableFromInline static func decoding(_ bytes: UnsafeBufferPointer<UInt8>) -> String {
    bytes.count > 15 && bytes.isCommonUTF8 ? String(valid: bytes) : String(decoding: bytes, as: UTF8.self)
  }

  /// For bytes that are known to be UTF-8.
  package init(valid bytes: UnsafeBufferPointer<UInt8>) {
    #if os(Linux)
      self.init(copying: UTF8Span(unchecked: bytes.span))
    #else
      self.init(decoding: bytes, as: UTF8.self)
    #endif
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

extension UnsafeBufferPointer<UInt8> {
  /// Whether it is valid, and has no character past U+3FFFF.
  fileprivate var isCommonUTF8: Bool {
    var index = 0
    while index < count {
      let lead = self[index]
      if lead < 0x80 {
        index &+= hasPrintableWord(at: index) ? 8 : 1
      } else if lead & 0xF0 == 0xE0, index &+ 2 < count, self[index &+ 1].isContinuation,
        self[index &+ 2].isContinuation
      {
        // Overlong forms and surrogates.
        if self[index &+ 1] < 0xA0 ? lead == 0xE0 : lead == 0xED { return false }
        index &+= 3
      } else if lead == 0xF0 {
        guard index &+ 3 < count, self[index &+ 1] >= 0x90, (1...3).allSatisfy({ self[index &+ $0].isContinuation })
        else { return false }
        index &+= 4
      } else {
        guard lead >= 0xC2, lead < 0xE0, index &+ 1 < count, self[index &+ 1].isContinuation else { return false }
        index &+= 2
      }
    }
    return true
  }
}
