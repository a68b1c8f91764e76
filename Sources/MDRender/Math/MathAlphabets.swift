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

  func styling(_ text: String) -> String {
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

/// Unicode's raised and lowered characters.
enum Script {
  case upper, lower

  private static let raised = table(
    "0123456789+−-=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ′*∗†⊤",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ′**†ᵀ")
  private static let lowered = table(
    "0123456789+−-=()aehijklmnoprstuvxβγρφχ,", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ,")

  /// Nil unless Unicode has every character.
  func form(of text: String) -> String? {
    let table = self == .upper ? Self.raised : Self.lowered
    var form = String.UnicodeScalarView()
    for scalar in text.unicodeScalars {
      guard let index = table.plain.firstIndex(of: scalar) else { return nil }
      form.append(table.changed[index])
    }
    return String(form)
  }

  /// The way to write it on the line, as in `x^(a/b)` and `v_avg`.
  func spelling(_ text: String) -> String {
    let isBare = text.count == 1 || (self == .lower && text.allSatisfy { $0.isLetter || $0.isNumber })
    return (self == .upper ? "^" : "_") + (isBare ? text : "(\(text))")
  }

  private static func table(_ plain: String, _ changed: String) -> (plain: [Unicode.Scalar], changed: [Unicode.Scalar])
  {
    (Array(plain.unicodeScalars), Array(changed.unicodeScalars))
  }
}
