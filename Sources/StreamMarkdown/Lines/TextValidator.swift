import MDBytes

/// Checks text once, where it enters, for what has to become U+FFFD: a NUL, or invalid UTF-8.
///
/// It only notes how far such bytes reach. Lines that start after that are never checked again.
struct TextValidator: Sendable {
  /// No bad byte lies at or after this source offset.
  private(set) var faultEnd = 0
  /// The start of a character whose rest has yet to come.
  private var partial: [UInt8] = []

  /// - Parameters:
  ///   - end: The source offset after the bytes.
  ///   - isString: Whether they are a string's, and so valid UTF-8.
  @inline(__always) mutating func read(_ bytes: Bytes, endingAt end: Int, isString: Bool) {
    guard isString, partial.isEmpty else { return read(unchecked: bytes, endingAt: end) }
    if bytes.find(0) < bytes.count { faultEnd = end }
  }

  /// Half a character can get no other half now.
  mutating func finish(at end: Int) {
    if !partial.take().isEmpty { faultEnd = end }
  }

  /// Forgets the text from `offset` on.
  mutating func retract(from offset: Int) {
    faultEnd = min(faultEnd, offset)
  }

  private mutating func read(unchecked bytes: Bytes, endingAt end: Int) {
    guard partial.isEmpty else {
      return (partial.take() + bytes).withUnsafeBufferPointer { read(unchecked: $0, endingAt: end) }
    }
    let whole = bytes.part(..<bytes.wholeCharacters.count)
    if whole.count < bytes.count { partial = Array(bytes.part(whole.count...)) }
    if whole.find(0) < whole.count || !whole.isValidUTF8 { faultEnd = end - partial.count }
  }
}
