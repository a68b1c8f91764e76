import MDBytes

extension InlineRule {
  private static let escapedSpanLimit = 400

  /// Reads `` `echo \`date\`` `` as one span. In `` `C:\` and `` the backslash ends the code, as CommonMark has it.
  static let escapedBackticks = InlineRule(name: .literalMarkers, triggers: "`") { index, text, _ in
    let first = text.find("`\n", from: index + 1)
    guard first > index + 1, text[first] == "`", text[first - 1] == "\\", text[first - 2].isAny(of: " `(=\"") else {
      return nil
    }
    if text.breaksOff(at: first + 1) { return .undecided }
    guard text[first + 1].isAlphanumeric || text[first + 1].isAny(of: "$<") else { return nil }
    var code = Array(text.bytes[index + 1..<first - 1])
    var end = first - 1
    while end - index < escapedSpanLimit, !text[end].isAny(of: "`\n") {
      if text.has("\\`", at: end) { end += 1 }
      code.append(text[end])
      end += 1
    }
    if text.awaitsMore(at: end) { return .undecided }
    guard text[end] == "`", code.count(where: { $0 == "`" }).isMultiple(of: 2) else { return nil }
    return Finding(.node(.code(String(bytes: code))), index..<end + 1)
  }
}
