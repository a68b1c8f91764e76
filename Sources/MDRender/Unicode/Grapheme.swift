import MDBytes

/// What a terminal shows in one place: a character with its marks, a flag, or a sequence of emoji.
struct Grapheme {
  /// A longer pile of marks is cut into several graphemes, so that no step is unbounded.
  private static let sizeLimit = 128
  private static let joiner: UInt32 = 0x200D
  private static let emojiSelector: UInt32 = 0xFE0F
  private static let flagHalves: ClosedRange<UInt32> = 0x1F1E6...0x1F1FF
  private static let skinTones: ClosedRange<UInt32> = 0x1F3FB...0x1F3FF
  /// The scripts of India and South-East Asia, in which any character may be a mark. They are looked up once.
  private static let indicRange: Range<UInt32> = 0x900..<0x1100
  private static let indicLetters = indicRange.map { scalar in
    (
      width: UInt8(lookUpWidth(of: scalar)),
      isVowelSign: Unicode.Scalar(scalar)?.properties.generalCategory == .spacingMark
    )
  }

  let first: UInt32
  private(set) var end: Int
  /// In terminal columns.
  private(set) var width: Int
  private(set) var skinToneCount = 0

  /// Reads the grapheme at `start` of valid UTF-8.
  @inline(__always)
  init<Text: RandomAccessCollection<UInt8>>(at start: Int, in text: Text) where Text.Index == Int {
    (first, end) = text.scalar(at: start)
    width = Self.width(of: first)
    if end < text.endIndex, Self.mayExtend(at: end, in: text) { extend(from: start, in: text) }
  }

  /// False for ASCII, Latin, Cyrillic, kana, ideographs and Hangul, which always start a grapheme.
  @inline(__always)
  static func mayExtend<Text: RandomAccessCollection<UInt8>>(at index: Int, in text: Text) -> Bool
  where Text.Index == Int {
    switch text[index] {
    case ..<0xCC, 0xD0, 0xD1, 0xE4...0xE9, 0xEB, 0xEC: false
    default: !isPlainWide(text.scalar(at: index).value)
    }
  }

  /// Whether a grapheme starts at `index`, or the text ends there.
  @inline(__always) static func starts(at index: Int, in text: Bytes, from start: Int = 0) -> Bool {
    index <= start || index >= text.count || !mayExtend(at: index, in: text)
      || startsAfterAll(at: index, in: text, from: start)
  }

  private static func startsAfterAll(at index: Int, in text: Bytes, from start: Int) -> Bool {
    guard width(of: text.scalar(at: index).value) > 0 else { return false }
    // Only a pair of flag halves depends on more than the few characters before.
    var position = index
    repeat {
      position = text.startOfCharacter(before: position)
    } while position > start && !surelyStarts(at: position, in: text)
    while position < index { position = Grapheme(at: position, in: text).end }
    return position == index
  }

  private static func surelyStarts(at index: Int, in text: Bytes) -> Bool {
    let scalar = text.scalar(at: index).value
    let isPlainLetter = scalar < 0x2190 && width(of: scalar) > 0 && !isVowelSign(scalar)
    return isPlainLetter || !mayExtend(at: index, in: text)
  }

  /// In Indic scripts a vowel sign takes a column, but must stay with its consonant.
  private static func isVowelSign(_ scalar: UInt32) -> Bool {
    indicRange.contains(scalar) && indicLetters[Int(scalar - indicRange.lowerBound)].isVowelSign
  }

  /// The end and the width of a character for which ``mayExtend(at:in:)`` is false.
  @inline(__always) static func extent(ofBaseAt index: Int, in text: Bytes) -> (
    end: Int, width: Int
  ) {
    let lead = text[index]
    if lead < 0xE0 { return (index &+ 2, 1) }
    return (index &+ 3, lead == 0xE4 ? width(of: text.scalar(at: index).value) : 2)
  }

  /// Latin, Greek, Cyrillic, dashes and quotes, raised digits, arrows and operators, and lines.
  @inline(__always) private static func isPlainNarrow(_ scalar: UInt32) -> Bool {
    switch scalar {
    case ..<0x300, 0x370..<0x483, 0x2010..<0x2028, 0x2070..<0x20D0, 0x2190..<0x231A, 0x2500..<0x25FD: true
    default: false
    }
  }

  @inline(__always) private static func isPlainWide(_ scalar: UInt32) -> Bool {
    switch scalar {
    case 0x3000...0x3029, 0x3041...0x3096, 0x30A0...0x30FF, 0x4E00...0x9FFF, 0xAC00...0xD7A3, 0xFF01...0xFF60: true
    default: false
    }
  }

  private mutating func extend<Text: RandomAccessCollection<UInt8>>(from start: Int, in text: Text)
  where Text.Index == Int {
    var previous = first
    while end < text.endIndex, text[end] >= 0xCC, end - start < Self.sizeLimit {
      let next = text.scalar(at: end)
      if Self.flagHalves.contains(next.value) {
        guard Self.flagHalves.contains(first), width == 1 else { return }
        width = 2
      } else if next.value == Self.emojiSelector || Self.skinTones.contains(next.value) {
        guard Unicode.Scalar(first)?.properties.isEmoji == true || next.value == Self.emojiSelector else { return }
        if Unicode.Scalar(first)?.properties.isEmoji == true { width = 2 }
        if next.value != Self.emojiSelector { skinToneCount += 1 }
      } else if Self.width(of: next.value) > 0, !(previous == Self.joiner && first >= 0x2190 && next.value >= 0x2190) {
        guard Self.isVowelSign(next.value) else { return }
        width += 1
      }
      previous = next.value
      end = next.end
    }
    // Otherwise an endless pile would never fill a row.
    if end - start >= Self.sizeLimit { width = max(width, 1) }
  }

  @inline(__always) static func width(of scalar: UInt32) -> Int {
    if isPlainNarrow(scalar) { return 1 }
    if indicRange.contains(scalar) { return Int(indicLetters[Int(scalar - indicRange.lowerBound)].width) }
    return isPlainWide(scalar) ? 2 : lookUpWidth(of: scalar)
  }

  static func lookUpWidth(of scalar: UInt32) -> Int {
    Int(widthTable[widthTable.partitionPoint { $0 >> 4 <= scalar } - 1] & 0xF)
  }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// The terminal columns that this text takes. It must hold no control character.
  var displayWidth: Int {
    var width = 0
    var index = startIndex
    while index < endIndex {
      if self[index] < 0x80, index + 1 == endIndex || self[index + 1] < 0x80 {
        width += 1
        index += 1
      } else {
        let grapheme = Grapheme(at: index, in: self)
        width += grapheme.width
        index = grapheme.end
      }
    }
    return width
  }
}

extension String {
  var displayWidth: Int { withBytes { $0.displayWidth } }
}
