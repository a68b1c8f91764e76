import MDBytes

/// Thai and Lao, which have no spaces between their words. With no dictionary, only some syllables' edges are known.
enum Thai {
  @inline(__always) static func contains(_ scalar: UInt32) -> Bool { scalar &- 0xE00 < 0x100 }

  /// Whether a syllable surely ends between the two.
  static func partsSyllables(_ left: UInt32, _ right: UInt32) -> Bool {
    guard !leads(left) else { return false }
    let endsSyllable = [0x30, 0x33, 0x46].contains(place(of: left))
    return leads(right) || (endsSyllable && isConsonant(right))
  }

  /// The last place up to `limit` that keeps each vowel with its consonant, or `limit` if there is none.
  static func cut(in text: Bytes, from start: Int, notAfter limit: Int) -> Int {
    var index = limit
    while index > start {
      let previous = text.startOfCharacter(before: index)
      let (left, right) = (text.scalar(at: previous).value, text.scalar(at: index).value)
      guard contains(left), contains(right), leads(left) || !isConsonant(right) else { return index }
      index = previous
    }
    return limit
  }

  /// Lao has its letters in the same order, half a block on.
  private static func place(of scalar: UInt32) -> UInt32 { scalar & 0x7F }
  /// Whether it is a vowel that is written before its consonant.
  private static func leads(_ scalar: UInt32) -> Bool { (0x40...0x44).contains(place(of: scalar)) }
  private static func isConsonant(_ scalar: UInt32) -> Bool { (0x01...0x2E).contains(place(of: scalar)) }
}
