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
    self.init(decoding: bytes, as: UTF8.self)
  }
}
