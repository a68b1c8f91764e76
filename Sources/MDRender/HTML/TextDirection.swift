import MDBytes
import StreamMarkdown

extension Block {
  /// Whether the first letter is of a right-to-left script. Nil if there is none near the start.
  ///
  /// Only the start of the first leaf counts, since no more is known when the block's tag is written.
  var isRightToLeft: Bool? {
    if let child = children.first { return child.isRightToLeft }
    if case .code = kind { return false }
    guard kind != .html else { return false }
    var room = 100
    return inlines.firstDirection(room: &room)
  }
}

extension Unicode.Scalar {
  /// Nil if it is no letter.
  package var isRightToLeft: Bool? {
    guard isASCII ? UInt8(value).isLetter : properties.isAlphabetic else { return nil }
    return (0x590...0x8FF).contains(value) || (0xFB1D...0xFEFC).contains(value)
  }
}

extension Sequence<Inline> {
  fileprivate func firstDirection(room: inout Int) -> Bool? {
    for inline in self {
      guard room > 0 else { return nil }
      guard case .text(let text) = inline else {
        room -= 1
        if let direction = inline.children.firstDirection(room: &room) { return direction }
        continue
      }
      for scalar in text.unicodeScalars {
        guard room > 0 else { return nil }
        room -= 1
        if let direction = scalar.isRightToLeft { return direction }
      }
    }
    return nil
  }
}
