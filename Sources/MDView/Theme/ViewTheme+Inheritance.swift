import MDRender

/// A toolkit hands a font and a colour down to its views. These say where a run should keep them.
extension ViewTheme {
  /// Nil for body text, unless this theme has a text colour of its own.
  public func ownColor(of look: Look) -> Color? {
    let isUsual = look.color == text && [Self.light.text, Self.dark.text].contains(text)
    let isOnHit = look.background == match || look.background == currentMatch
    return isUsual && !isOnHit ? nil : look.color
  }

  /// Whether a look is a variant of the font around it: bold, slanted or monospaced, but of no other size or family.
  public func inheritsFont(_ look: Look, in format: Presentation.Format) -> Bool {
    let hasOwnSize = look.rise != 0 || (format.headingLevel != nil && look.scale > 1)
    let hasOwnFamily = look.isMonospaced && codeFont != nil
    return !hasOwnSize && !hasOwnFamily
  }
}
