import MDBytes

/// Follows a text to tell whether something else may be put after it without breaking it.
struct TextEnd: Sendable {
  private static let sentenceEnds = ".!?:…。！？：؟।".unicodeScalars.map {
    String($0).utf8.reduce(0) { $0 << 8 | UInt32($1) }
  }

  private(set) var isInFence = false
  /// The backticks or tildes that the line starts with. Nil once it has anything else.
  private var markerCount: Int? = 0
  private var lineEndCount = 0
  /// The bytes of the last character that is not white space.
  private var last = UInt32(UInt8(ascii: "."))

  /// Whether it has ended a sentence or a line. An emoji, which has four bytes, often ends one.
  var isAtRest: Bool { !isInFence && (lineEndCount > 0 || Self.sentenceEnds.contains(last) || last >> 24 != 0) }
  var isBetweenBlocks: Bool { !isInFence && lineEndCount > 1 }

  mutating func follow(_ text: Bytes) {
    for byte in text {
      if byte == .newline {
        lineEndCount += 1
        markerCount = 0
      } else if !byte.isWhitespace {
        lineEndCount = 0
        last = (byte & 0xC0 == 0x80 ? last << 8 : 0) | UInt32(byte)
        markerCount = byte.isAny(of: "`~") ? markerCount.map { $0 + 1 } : nil
        if markerCount == 3 { isInFence.toggle() }
      }
    }
  }
}
