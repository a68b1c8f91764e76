import MDBytes

/// Finds the stars of products, powers and globs, and the underscores of names such as `__init__`.
extension InlineRules {
  private static let wordLimit = 64

  func isLiteral(stars run: Range<Int>) -> Bool {
    let (before, after, next) = (byte(at: run.lowerBound - 1), byte(at: run.upperBound), byte(at: run.upperBound + 1))
    let isOperator = (before.isAlphanumeric || before == ")" || before == "]") && (after.isAlphanumeric || after == "(")
    if (before == "(" && after == ")")
      || (before == after && before.isAny(of: "/\"'") && (before == "/" || run.count == 1))
    {
      return true
    }
    if let opener = indexOfOpener(closedBy: run).map({ openers[$0] }) {
      // `*Titanic*s` closes, where the star of `*args and a*b` does not.
      return isOperator && run.count == 1 && text[opener.index..<run.lowerBound].contains(where: \.isWhitespace)
    }
    if isOperator { return run.count == 1 || (run.count == 2 && !(after.isLetter && (next.isLetter || next == "*"))) }
    if before == "/" { return after.isWhitespace || after == "." || (run.count == 1 && after.isPunctuation) }
    if after == "/" {
      return run.count == 1
        || text[run.upperBound...].prefix(Self.wordLimit).prefix { !$0.isWhitespace }.contains(text: "/*")
    }
    return run.count == 1 && after == "." && next.isLowercase
  }

  /// Whether the byte after the next one decides what these stars are, and has not come.
  func awaitsSecondByte(after run: Range<Int>) -> Bool {
    guard ending == .inWord, run.upperBound + 1 == text.count, indexOfOpener(closedBy: run) == nil else { return false }
    let (before, after) = (byte(at: run.lowerBound - 1), text[run.upperBound])
    return after == "." || after == "/" || (run.count == 2 && after.isLetter && !before.isWhitespace)
  }

  /// Returns whether it has dealt with the run. A capitalised word, as in `__Warning__`, is meant to be bold.
  mutating func keepDunder(at run: Range<Int>) -> Bool {
    guard run.count == 2, !byte(at: index - 1).isAlphanumeric else { return false }
    let word = text[run.upperBound...].prefix(Self.wordLimit).prefix { $0.isAlphanumeric || $0 == "_" }
    guard word.first?.isLetter == true, !word.contains(where: \.isLowercase) || word.first?.isLowercase == true else {
      return false
    }
    if word.has("__", at: word.endIndex - 2) {
      escape(upTo: word.endIndex)
    } else if ending == .inWord, word.endIndex == text.count {
      wait()
    } else {
      return false
    }
    return true
  }
}
