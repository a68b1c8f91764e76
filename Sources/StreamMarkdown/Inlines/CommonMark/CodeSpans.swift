import MDBytes

extension InlineRule {
  /// Some releases of cmark take a longer run of backticks for text.
  private static let backtickLimit = 80

  static let codeSpan = InlineRule(triggers: "`") { index, text, _ in
    let opener = text.run(at: index)
    guard opener.count <= backtickLimit else { return Finding(.foreign(isSure: false), opener) }
    if let end = text.endOfCodeSpan(openedBy: opener) {
      return Finding(.inline(code(text.bytes.part(opener.upperBound..<end - opener.count))), index..<end)
    }
    // Once cmark has missed a closer, it may miss later ones too.
    guard text.ending != .whole else { return Finding(.foreign(isSure: false), opener) }
    // A backtick that found no partner within its line is most likely just a backtick.
    guard text.ending != .afterLine, text.isInLastLine(index) else { return Finding(.literal, opener) }
    let rest = text.bytes.part(opener.upperBound...)
    let content = rest.trimmingEnd { $0 == "`" || $0.isWhitespace }
    guard !content.isEmpty else { return text.ending.isStreaming ? .undecided : Finding(.literal, opener) }
    let shown = (text.ending.isStreaming ? content : rest).dropFirst(rest[0] == .space ? 1 : 0)
    return Finding(.node(.code(String(bytes: shown))), index..<text.bytes.count)
  }

  private static func code(_ content: Bytes) -> Inline {
    let isPadded = content[0].isAny(of: " \n") && content[content.count - 1].isAny(of: " \n")
    let isBlank = content.allSatisfy { $0.isAny(of: " \n") }
    let code = isPadded && !isBlank ? content.part(1..<content.count - 1) : content
    guard code.contains(anyOf: "\n") else { return .code(String(valid: code)) }
    return .code(String(bytes: code.map { $0 == .newline ? .space : $0 }))
  }
}
