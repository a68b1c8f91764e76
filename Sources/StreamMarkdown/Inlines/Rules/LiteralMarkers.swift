import MDBytes

/// Finds the stars of products, powers and globs, and the underscores of names such as `__init__`.
extension InlineRule {
  fileprivate static let wordLimit = 64

  static let literalMarkers = InlineRule(name: .literalMarkers, triggers: "*_") { index, text, scanner in
    let run = text.run(at: index)
    if text[index] == "_" { return dunderName(openedBy: run, in: &text) }
    guard !text.breaksOff(at: run.upperBound) else { return nil }
    let stars = Stars(count: run.count, before: text[index - 1], after: text[run.upperBound])
    if stars.isQuoted { return Finding(.literal, run) }
    if let opener = scanner.apparentOpener(of: run, in: &text) {
      // `*Titanic*s` closes, where the star of `*args and a*b` does not.
      let isProduct = stars.isBetweenOperands && run.count == 1
      return isProduct && text.bytes[opener.range.lowerBound..<index].contains(anyOf: " \t\n")
        ? Finding(.literal, run) : nil
    }
    if stars.dependsOnSecondByte, text.breaksOff(at: run.upperBound + 1) { return .undecided }
    return stars.areLiteral(before: run.upperBound, in: &text) ? Finding(.literal, run) : nil
  }

  /// A capitalised word, as in `__Warning__`, is meant to be bold.
  private static func dunderName(openedBy run: Range<Int>, in text: inout Lookahead) -> Finding? {
    guard run.count == 2, !text[run.lowerBound - 1].isAlphanumeric, text[run.upperBound].isLetter else { return nil }
    let end = text.skipping(from: run.upperBound, limit: wordLimit) { $0.isAlphanumeric || $0 == "_" }
    let word = text.bytes.part(run.upperBound..<end)
    guard word[0].isLowercase || !word.contains(where: { $0.isLowercase }) else { return nil }
    if word.has("__", at: word.count - 2) { return Finding(.literal, run.lowerBound..<end) }
    return text.breaksOff(at: end) ? .undecided : nil
  }
}

/// A run of stars, and the byte on each side.
private struct Stars {
  let count: Int
  let before: UInt8
  let after: UInt8

  /// `(*)`, `"*"`, `/**/`.
  var isQuoted: Bool {
    if before == "(" { return after == ")" }
    return before == after && (before == "/" || (count == 1 && before.isAny(of: "\"'")))
  }

  var isBetweenOperands: Bool {
    let followsOperand = before.isAlphanumeric || before.isAny(of: ")]")
    return followsOperand && (after.isAlphanumeric || after == "(")
  }

  var dependsOnSecondByte: Bool {
    let mayBePower = count == 2 && after.isLetter && !before.isWhitespace
    return mayBePower || after.isAny(of: "./")
  }

  /// - Parameter end: Where the byte after the stars stands.
  func areLiteral(before end: Int, in text: inout Lookahead) -> Bool {
    if isBetweenOperands {
      guard count == 2 else { return count == 1 }  // 2*3
      let opensWord = after.isLetter && (text[end + 1].isLetter || text[end + 1] == "*")  // un**believ**able
      return !opensWord  // x**2
    }
    if before == "/" { return after.isAny(of: " \t\n.") || (count == 1 && after.isPunctuation) }  // src/*
    if after == "/" {
      let wordEnd = text.skipping(from: end, limit: InlineRule.wordLimit) { !$0.isWhitespace }
      return count == 1 || text.bytes.part(end..<wordEnd).contains(text: "/*")  // **/*.c
    }
    return count == 1 && after == "." && text[end + 1].isLowercase  // *.txt
  }
}
