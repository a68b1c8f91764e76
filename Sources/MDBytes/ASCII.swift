extension UInt8 {
  @inlinable package static var newline: UInt8 { 0x0A }
  @inlinable package static var carriageReturn: UInt8 { 0x0D }
  @inlinable package static var space: UInt8 { 0x20 }
  @inlinable package static var tab: UInt8 { 0x09 }

  @inlinable package var isSpaceOrTab: Bool { self == .space || self == .tab }
  @inlinable package var isLineEnd: Bool { self == .newline || self == .carriageReturn }
  @inlinable package var isWhitespace: Bool { isSpaceOrTab || isLineEnd }
  @inlinable package var isDigit: Bool { self &- 0x30 < 10 }
  @inlinable package var isLetter: Bool { (self | 0x20) &- 0x61 < 26 }
  @inlinable package var isLowercase: Bool { self &- 0x61 < 26 }
  @inlinable package var uppercased: UInt8 { isLowercase ? self - 0x20 : self }
  @inlinable package var isAlphanumeric: Bool { isLetter || isDigit }
  @inlinable package var isPunctuation: Bool { self > 0x20 && self < 0x7F && !isAlphanumeric }

  /// Lets code compare a byte with a character literal: `byte == "["`.
  @inlinable package static func == (byte: UInt8, character: Unicode.Scalar) -> Bool {
    UInt32(byte) == character.value
  }

  @inlinable package static func != (byte: UInt8, character: Unicode.Scalar) -> Bool {
    UInt32(byte) != character.value
  }

  @inlinable package static func ~= (character: Unicode.Scalar, byte: UInt8) -> Bool {
    UInt32(byte) == character.value
  }

  @inlinable @inline(__always) package func isAny(of characters: StaticString) -> Bool {
    for offset in 0..<characters.utf8CodeUnitCount where characters.utf8Start[offset] == self { return true }
    return false
  }
}

extension UInt8 {
  /// The value of a hexadecimal digit.
  @inlinable package var hexValue: UInt8? {
    isDigit ? self - 0x30 : (self | 0x20) &- 0x61 < 6 ? (self | 0x20) - 0x57 : nil
  }

  /// Two digits, in upper case.
  package var hexadecimal: String { (self < 16 ? "0" : "") + String(self, radix: 16, uppercase: true) }
}
