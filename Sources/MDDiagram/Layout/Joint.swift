import MDBytes

/// A kind of place inside a word at which a line may end.
enum Joint {
  /// Chinese and Japanese have no spaces.
  case ideograph
  /// `rooms.` `reserve(` `deck,` `nights)`
  case punctuation
  /// `Parse` `HTTP` `Header`
  case capital
  case scalar

  func split(_ word: Span) -> [Span] {
    var parts: [Span] = []
    var start = word.startIndex
    for index in word.indices.dropFirst() where lies(before: index, in: word[start...]) {
      parts.append(word[start..<index])
      start = index
    }
    return parts + [word[start...]]
  }

  private func lies(before index: Int, in word: Span) -> Bool {
    let previous = word[index - 1]
    let next = word[index]
    let leavesScrap = index - word.startIndex < 2 || word.endIndex - index < 2
    switch self {
    case .ideograph:
      return (0xE4...0xE9).contains(next)
    case .punctuation:
      let isInNumber = previous.isAny(of: ".,:") && next.isDigit && !leavesScrap && word[index - 2].isDigit
      let startsPart = next.isNamePart || next.isAny(of: "{\"'")
      return previous.isAny(of: "./\\_-([{<,:;=?&|+") && startsPart && !isInNumber && !leavesScrap
    case .capital:
      guard next.isLetter, !next.isLowercase, !leavesScrap else { return false }
      return previous.isLowercase || (previous.isAlphanumeric && word[index + 1].isLowercase)
    case .scalar:
      return next & 0xC0 != 0x80
    }
  }
}
