extension [UInt8] {
  /// Nil if the text is not base 64.
  package init?(base64 text: String) {
    self.init()
    var bits: UInt32 = 0
    var bitCount: UInt32 = 0
    for digit in text.utf8.prefix(while: { $0 != "=" }) {
      guard let value = digit.base64Value else { return nil }
      bits = bits << 6 | UInt32(value)
      bitCount += 6
      guard bitCount >= 8 else { continue }
      bitCount -= 8
      append(UInt8(truncatingIfNeeded: bits >> bitCount))
    }
  }
}

extension UInt8 {
  fileprivate var base64Value: UInt8? {
    if isLetter { return isLowercase ? self - UInt8(ascii: "a") + 26 : self - UInt8(ascii: "A") }
    if isDigit { return self - UInt8(ascii: "0") + 52 }
    return self == "+" ? 62 : self == "/" ? 63 : nil
  }
}
