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
