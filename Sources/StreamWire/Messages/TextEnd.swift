import MDBytes

/// Follows a text to tell whether something else may be put after it without breaking it.
struct TextEnd: Sendable {
  private var isInFence = false
  /// The backticks or tildes that the line starts with. Nil once it has anything else.
  private var markerCount: Int? = 0
  private var lineEndCount = 0
  private var lastVisible = UInt8(ascii: ".")

  /// Whether it has ended a sentence or a line. Many scripts end a sentence with a character past ASCII.
  var isAtRest: Bool { !isInFence && (lineEndCount > 0 || lastVisible.isAny(of: ".!?:") || lastVisible >= 0x80) }
  var isBetweenBlocks: Bool { !isInFence && lineEndCount > 1 }

  mutating func follow(_ text: Bytes) {
    for byte in text {
      if byte == .newline {
        lineEndCount += 1
        markerCount = 0
      } else if !byte.isWhitespace {
        lineEndCount = 0
        lastVisible = byte
        markerCount = byte.isAny(of: "`~") ? markerCount.map { $0 + 1 } : nil
        if markerCount == 3 { isInFence.toggle() }
      }
    }
  }
}
