import MDBytes

enum AngleBracket {
  /// How much of what may be a tag waits.
  private static let waitLimit = 32

  /// Whether this, after `<` and at the end of the text, may become a tag or an autolink.
  static func mayBeTag(_ word: ArraySlice<UInt8>) -> Bool {
    word.contains(text: "://")
      || (word.count < waitLimit && word.first?.isDigit != true
        && word.allSatisfy { $0.isAlphanumeric || $0.isAny(of: "/:@.-_") })
  }

}
