import Bytes

/// The class of the character beside a run of markers, which decides whether the run opens or closes.
enum Neighbor {
  case space, punctuation, asciiWord, otherWord

  var isWord: Bool { self == .asciiWord || self == .otherWord }

  init(endOf text: ArraySlice<UInt8>) {
    self.init(startOf: text[max(text.startIndex, text.droppingLast(while: \.isContinuation).endIndex - 1)...])
  }

  init(startOf text: ArraySlice<UInt8>) {
    let byte = text.first ?? .space
    if byte < 0x80 {
      self = byte.isWhitespace ? .space : byte.isPunctuation ? .punctuation : .asciiWord
      return
    }
    var (decoder, bytes) = (UTF8(), text.makeIterator())
    guard case .scalarValue(let scalar) = decoder.decode(&bytes) else {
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
  /// The text without the white space at its end, in any script. No marker closes a span after that.
  var withoutTrailingSpace: ArraySlice<UInt8> {
    var text = self
    while !text.isEmpty, Neighbor(endOf: text) == .space {
      text = text.droppingLast(while: \.isContinuation).dropLast()
    }
    return text
  }
}
