import MDBytes

/// The class of the character beside a run of markers, which decides whether the run opens or closes.
enum Neighbor {
  case space, punctuation, asciiWord, otherWord

  var isWord: Bool { self == .asciiWord || self == .otherWord }

  init(endOf text: ArraySlice<UInt8>) {
    self.init(startOf: text.lastCharacter)
  }

  init(startOf text: ArraySlice<UInt8>) {
    let byte = text.first ?? .space
    if byte < 0x80 {
      self = byte.isWhitespace ? .space : byte.isPunctuation ? .punctuation : .asciiWord
      return
    }
    guard let scalar = text.firstScalar, !scalar.isCommonLetter else {
      self = .otherWord
      return
    }
    switch scalar.properties.generalCategory {
    case .spaceSeparator: self = .space
    case .connectorPunctuation, .dashPunctuation, .openPunctuation, .closePunctuation, .initialPunctuation,
      .finalPunctuation, .otherPunctuation:
      self = .punctuation
    default: self = .otherWord
    }
  }
}

extension Sequence<UInt8> {
  /// Nil if the text is empty or not valid there.
  var firstScalar: Unicode.Scalar? {
    var (decoder, bytes) = (UTF8(), makeIterator())
    if case .scalarValue(let scalar) = decoder.decode(&bytes) { return scalar }
    return nil
  }

}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  var lastScalar: Unicode.Scalar? { lastCharacter.firstScalar }

  fileprivate var lastCharacter: SubSequence {
    self[Swift.max(startIndex, suffix(4).droppingLast(while: \.isContinuation).endIndex - 1)...]
  }

}

extension ArraySlice<UInt8> {
  /// The text without the white space at its end, in any script. No marker closes a span after that.
  var withoutTrailingSpace: ArraySlice<UInt8> {
    var text = droppingLast(while: \.isWhitespace)
    while text.last ?? 0 >= 0x80 ? text.lastScalar?.isWideSpace == true : text.last?.isWhitespace == true {
      text = text[..<text.lastCharacter.startIndex]
    }
    return text
  }
}

extension Unicode.Scalar {
  /// The letters of the commonest scripts outside ASCII, which need no lookup.
  var isCommonLetter: Bool {
    switch value {
    case 0xD8...0xF6, 0xF8...0x2AF, 0x400...0x481, 0x3041...0x3096, 0x30A1...0x30FA, 0x4E00...0x9FFF, 0xAC00...0xD7A3:
      true
    default: false
    }
  }

  /// The spaces outside ASCII.
  var isWideSpace: Bool {
    switch value {
    case 0xA0, 0x1680, 0x2000...0x200A, 0x202F, 0x205F, 0x3000: true
    default: false
    }
  }
}
