import MDBytes
import StreamMarkdown

/// Finds a text's direction from its first words. The first letter decides, unless it starts a name that is followed by
/// more words of a right-to-left script, as in `Python هي لغة`.
package struct TextDirection: Sendable {
  private static let nameWordLimit = 3

  /// Nil before the first letter.
  package private(set) var isRightToLeft: Bool?
  /// How many more characters have a say.
  private var room = 100
  private var leftWordCount = 0
  private var rightWordCount = 0
  /// That of the word in hand.
  private var wordIsRightToLeft: Bool?

  package init() {}

  package var isFinal: Bool { room <= 0 }

  package mutating func read(_ text: String) {
    for scalar in text.unicodeScalars {
      guard !isFinal else { return }
      read(scalar)
    }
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
    if let child = children.first { return child.direction }
    var direction = TextDirection()
    if case .code = kind { return .leftToRight }
    guard kind != .html else { return .leftToRight }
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
  fileprivate var isLetter: Bool { isASCII ? UInt8(value).isLetter : properties.isAlphabetic }

  fileprivate var isInRightToLeftScript: Bool { (0x590...0x8FF).contains(value) || (0xFB1D...0xFEFC).contains(value) }
}
