import MDBytes

extension LineRule {
  private static let oddSpaces: [StaticString] = ["\u{202F}", "\u{3000}", "\u{A0}", "\u{2009}"]

  /// Two or more hashes make a heading before any kind of space. One is as often the sign of a number.
  static let oddHeadingSpace = LineRule(name: .lenientHeadings, stage: .text, triggers: [.start("#")]) {
    line, context in
    let start = context.prefix.textStart
    let end = line.text.skipping(from: start) { $0 == "#" }
    guard (2...6).contains(end - start), let space = oddSpaces.first(where: { line.text.has($0, at: end) }) else {
      return
    }
    line.replace(end..<end + space.utf8CodeUnitCount, with: [.space])
  }
}
