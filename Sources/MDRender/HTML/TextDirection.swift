import MDBytes
import StreamMarkdown

/// Finds a text's direction from its first words. The first letter decides, unless it starts a name that is followed by
/// more words of a right-to-left script, as in `Python هي لغة`.
@usableFromInline
package struct TextDirection: Sendable {
  private static let nameWordLimit: Int8 = 3

  /// Nil before the first letter.
  @usableFromInline package private(set) var isRightToLeft: Bool?
  /// How many more characters have a say.
  @usableFromInline private(set) var room: Int8 = 100
  private var leftWordCount: Int8 = 0
  private var rightWordCount: Int8 = 0
  /// That of the word in hand.
  private var wordIsRightToLeft: Bool?

  package init() {}

  @inlinable package var isFinal: Bool { room <= 0 }

  package mutating func read(_ text: String) {
    text.withBytes { text in
      var index = 0
      while index < text.count, !isFinal {
        let (value, end) = text.scalar(at: index)
        // Most characters go on with a word from left to right, and only take room.
        let goesOn = wordIsRightToLeft == false && !Self.mayEndWord(value)
        if goesOn { room &-= 1 } else { read(Unicode.Scalar(value) ?? " ") }
        index = end
      }
    }
  }

  @inline(__always) private static func mayEndWord(_ value: UInt32) -> Bool {
    guard value >= 0x80 else { return UInt8(truncatingIfNeeded: value).isAny(of: " :\"") }
    return value == 0x201C || Unicode.Scalar(value)?.isInRightToLeftScript == true
  }

  fileprivate mutating func read(_ inlines: some Sequence<Inline>) {
    for inline in inlines {
      guard !isFinal else { return }
      if case .text(let text) = inline {
        read(text)
      } else {
        room -= 1
        read(inline.children)
      }
    }
  }

  private mutating func read(_ scalar: Unicode.Scalar) {
    room -= 1
    if scalar == " " { wordIsRightToLeft = nil }
    // A label or a quotation keeps its own direction.
    let startsQuotation = scalar == ":" || scalar == "\"" || scalar == "“"
    if startsQuotation, leftWordCount > 0, rightWordCount == 0 { room = 0 }
    let direction = scalar.isInRightToLeftScript
    guard direction != wordIsRightToLeft, scalar.isLetter else { return }
    wordIsRightToLeft = direction
    if direction { rightWordCount += 1 } else { leftWordCount += 1 }
    isRightToLeft = rightWordCount > leftWordCount
    let isClear = leftWordCount == 0 || rightWordCount > leftWordCount + 1
    if isClear || leftWordCount > rightWordCount + Self.nameWordLimit { room = 0 }
  }
}

extension Block {
  /// Only the start of the first leaf counts, since no more is known when the block's tag is written.
  var direction: TextDirection {
    switch kind {
    case .code, .html: return .leftToRight
    default: break
    }
    guard children.isEmpty else { return children.with(children.startIndex) { $0.direction } }
    var direction = TextDirection()
    direction.read(inlines)
    return direction
  }
}

extension TextDirection {
  fileprivate static var leftToRight: TextDirection {
    var direction = TextDirection()
    direction.isRightToLeft = false
    direction.room = 0
    return direction
  }
}

extension Unicode.Scalar {
  fileprivate var isLetter: Bool {
    switch value {
    case ..<0x80: UInt8(value).isLetter
    // The table is slow, and these are most of Russian, Japanese, Chinese and Korean.
    case 0x400...0x481, 0x3041...0x3096, 0x4E00...0x9FFF, 0xAC00...0xD7A3: true
    default: properties.isAlphabetic
    }
  }

  fileprivate var isInRightToLeftScript: Bool { (0x590...0x8FF).contains(value) || (0xFB1D...0xFEFC).contains(value) }
}
