import MDBytes

/// A node that cmark does not know. It passes through cmark as one word, in hexadecimal between two marks.
enum Atom: UInt8 {
  case inlineMath = 0x61, displayMath, growingInlineMath, growingDisplayMath, footnoteMark, footnoteLabel

  func write(_ payload: ArraySlice<UInt8>, to output: inout [UInt8]) {
    output += Mark.atomStart.bytes
    output.append(rawValue)
    for byte in payload {
      output.append(0x61 + byte >> 4)
      output.append(0x61 + byte & 0xF)
    }
    output += Mark.atomEnd.bytes
  }

  /// Reads the atom whose kind stands at `start`.
  static func read(at start: Int, in text: UnsafeBufferPointer<UInt8>) -> (inline: Inline?, end: Int) {
    let end = text.skipping(from: start) { $0 &- 0x61 < 16 }
    let size = max(0, end - start - 1) / 2
    let payload = String(unsafeUninitializedCapacity: size) { bytes in
      for index in 0..<size {
        bytes[index] = (text[start + 1 + 2 * index] - 0x61) << 4 | (text[start + 2 + 2 * index] - 0x61)
      }
      return size
    }

    return (start < end ? Atom(rawValue: text[start])?.inline(payload) : nil, end)
  }

  private func inline(_ payload: String) -> Inline {
    switch self {
    case .footnoteMark: .footnoteMark(payload)
    case .footnoteLabel: .footnoteLabel(payload)
    default:
      .math(
        Inline.Math(
          tex: payload, isDisplay: self == .displayMath || self == .growingDisplayMath,
          isGrowing: self == .growingInlineMath || self == .growingDisplayMath))
    }
  }
}
