/// The alphabets of `\mathbb` and its kin.
enum MathFont: Sendable {
  case standard, upright, bold, script, fraktur, doubleStruck

  init?(command: String) {
    switch command {
    case "mathit", "mathnormal": self = .standard
    case "mathrm", "mathsf", "mathtt": self = .upright
    case "mathbf", "boldsymbol", "bm": self = .bold
    case "mathcal", "mathscr": self = .script
    case "mathfrak": self = .fraktur
    case "mathbb": self = .doubleStruck
    default: return nil
    }
  }

  /// Where its capitals and its digits start, and the letters that Unicode has elsewhere, each after its plain form.
  private var layout: (letters: UInt32, digits: UInt32?, exceptions: String)? {
    switch self {
    case .standard, .upright: nil
    case .bold: (0x1D400, 0x1D7CE, "")
    case .script: (0x1D49C, nil, "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ")
    case .fraktur: (0x1D504, nil, "CℭHℌIℑRℜZℨ")
    case .doubleStruck: (0x1D538, 0x1D7D8, "CℂHℍNℕPℙQℚRℝZℤ")
    }
  }

  @inline(__always) func styling(_ text: String) -> String { self == .standard ? text : inOwnAlphabet(text) }

  private func inOwnAlphabet(_ text: String) -> String {
    guard let layout else { return text }
    let scalars = text.unicodeScalars.map { scalar -> Unicode.Scalar in
      if let exception = layout.exceptions.unicodeScalars.drop(while: { $0 != scalar }).dropFirst().first {
        return exception
      }
      let value: UInt32? =
        switch scalar {
        case "A"..."Z": layout.letters + scalar.value - 0x41
        case "a"..."z": layout.letters + 26 + scalar.value - 0x61
        case "0"..."9": layout.digits.map { $0 + scalar.value - 0x30 }
        default: nil
        }
      return value.flatMap(Unicode.Scalar.init) ?? scalar
    }
    return String(String.UnicodeScalarView(scalars))
  }
}
