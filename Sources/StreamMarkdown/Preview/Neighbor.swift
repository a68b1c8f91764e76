import Bytes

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
    guard let scalar = text.firstScalar else {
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

extension ArraySlice<UInt8> {
  /// Nil if the text is empty or not valid there.
  var firstScalar: Unicode.Scalar? {
    var (decoder, bytes) = (UTF8(), makeIterator())
    if case .scalarValue(let scalar) = decoder.decode(&bytes) { return scalar }
    return nil
  }

  var lastScalar: Unicode.Scalar? { lastCharacter.firstScalar }

  fileprivate var lastCharacter: ArraySlice<UInt8> {
    self[Swift.max(startIndex, suffix(4).droppingLast(while: \.isContinuation).endIndex - 1)...]
  }

  /// The text without the white space at its end, in any script. No marker closes a span after that.
  var withoutTrailingSpace: ArraySlice<UInt8> {
    var text = self
    while !text.isEmpty, Neighbor(endOf: text) == .space {
      text = text[..<text.lastCharacter.startIndex]
    }
    return text
  }
}
