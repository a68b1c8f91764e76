package let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

extension UInt8 {
  @inlinable package var isContinuation: Bool { self & 0xC0 == 0x80 }
}

extension String {
  /// Decodes UTF-8, with U+FFFD in place of what is invalid.
  @inlinable package init(bytes: some Collection<UInt8>) {
    self.init(decoding: bytes, as: UTF8.self)
  }

  /// Copies whole characters out of text that was validated where it entered.
  @inlinable package init(valid bytes: Bytes) {
    assert(bytes.isValidUTF8)
    #if canImport(Darwin)
      // Apple's systems have the other call only from version 26.
      self.init(bytes: bytes)
    #else
      self.init(copying: UTF8Span(unchecked: bytes.span))
    #endif
  }

  /// Lends the UTF-8 without copying it.
  @inlinable package func withBytes<Result>(_ body: (Bytes) -> Result) -> Result {
    var text = self
    return text.withUTF8(body)
  }
}

extension Bytes {
  /// The standard library goes a byte at a time through any text that has a character outside ASCII.
  @usableFromInline package var isValidUTF8: Bool {
    var index = findHighByte(from: 0)
    while index < count {
      guard let length = lengthOfValidCharacter(at: index) else { return false }
      index += length
      if index < count, self[index] < 0x80 { index = findHighByte(from: index) }
    }
    return true
  }

  @inline(__always) private func findHighByte(from start: Int) -> Int {
    find(from: start, byLanes: { .!$0.are(below: 0x80) }, orByByte: { $0 >= 0x80 })
  }

  @inline(__always) private func lengthOfValidCharacter(at index: Int) -> Int? {
    let lead = self[index]
    let length = (~lead).leadingZeroBitCount
    guard (0xC2...0xF4).contains(lead), index &+ length <= count else { return nil }
    // These ranges rule out overlong forms, surrogates and what lies past U+10FFFF.
    let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
    let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
    guard self[index &+ 1] >= lowest, self[index &+ 1] <= highest else { return nil }
    return self[index &+ 2..<index &+ length].allSatisfy { $0.isContinuation } ? length : nil
  }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// The bytes without a last character that has only partly arrived.
  @inlinable package var wholeCharacters: SubSequence {
    var lead = endIndex - 1
    while lead >= startIndex, endIndex - lead < 4, self[lead].isContinuation { lead -= 1 }
    guard lead >= startIndex, self[lead] >= 0xC2, self[lead] <= 0xF4 else { return self[...] }
    return endIndex - lead < (~self[lead]).leadingZeroBitCount ? self[..<lead] : self[...]
  }

  /// Where the character starts that ends at `end`.
  @inlinable package func startOfCharacter(before end: Int) -> Int {
    Swift.max(startIndex, self[..<end].droppingLast { $0.isContinuation }.endIndex - 1)
  }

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
