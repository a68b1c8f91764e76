import MDBytes

extension Scanner {
  /// Moves past blank lines, comments and directives. False at the end of the source.
  mutating func findStatement() throws(Refusal) -> Bool {
    while true {
      take { $0.isWhitespace || $0 == ";" }
      if take("%%{") {
        _ = try take(through: "}%%")
      } else if take("accDescr {") || take("accDescr{") {
        _ = try take(through: "}")
      } else if take("%%") || take(word: "accTitle") || take(word: "accDescr") {
        takeLine()
      } else {
        return !rest.isEmpty
      }
    }
  }

  /// Skips a statement that only sets colours or links.
  mutating func skipStyling() -> Bool {
    let commands: [StaticString] = ["style", "classDef", "linkStyle", "cssClass", "click"]
    guard commands.contains(where: { take(command: $0) }) else { return false }
    skipStatement()
    return true
  }

  mutating func skipStatement() {
    var isQuoted = false
    take { byte in
      if byte == "\"" { isQuoted.toggle() }
      return !byte.isLineEnd && (isQuoted || byte != ";")
    }
  }

  /// Skips `:::name`.
  mutating func skipStyleClass() throws(Refusal) {
    if take(symbol: ":::") { _ = try takeName() }
  }

  mutating func takeDirection() -> Direction? {
    take(oneOf: [("TD", .down), ("TB", .down), ("BT", .up), ("LR", .right), ("RL", .left)])
  }

  /// The rest of the line. Mermaid would start another statement at a semicolon, which models do not mean in prose.
  mutating func takeLabel() throws(Refusal) -> Label {
    let text = takeLine()
    let afterSemicolon = text.drop { $0 != ";" }
    try require(afterSemicolon.firstIndex(ofText: "->") == nil)
    let lastWord = text[text.dropLast().droppingLast { $0.isAlphanumeric }.endIndex...]
    let beforeLastWord = text[..<lastWord.startIndex]
    let endsInEntity = beforeLastWord.hasSuffix("#") || beforeLastWord.hasSuffix("&")
    return try Label(text.hasSuffix(";") && !endsInEntity ? text.dropLast() : text)
  }

  /// The label after a colon, or an empty one.
  mutating func takeLabelAfterColon() throws(Refusal) -> Label {
    take(symbol: ":") ? try takeLabel() : Label()
  }

  /// The lines up to a closing brace, or to the end of a source that is still arriving.
  mutating func takeBody() throws(Refusal) -> [Span] {
    var lines: [Span] = []
    while try findStatement(), !take("}") {
      let line = takeLine()
      let isLast = line.hasSuffix("}") && !line.contains { $0 == "{" }
      lines.append(isLast ? line.dropLast() : line)
      if isLast { break }
    }
    return lines
  }
}
