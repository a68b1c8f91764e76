import MDBytes

/// Keeps lines that cmark would take as HTML or as definitions in a paragraph, where the inline rules can read them.
extension LineRule {
  static let tagShield = LineRule(name: .tags, stage: .text, triggers: [.start("<")]) { line, context in
    let start = context.prefix.textStart
    if line.text.has("<", at: start) { line.insert(Mark.shield.bytes, at: start) }
  }

  static let noteShield = LineRule(name: .footnotes, stage: .text, triggers: [.start("[")]) {
    shield(definition: "[^", in: &$0, after: $1.prefix)
  }

  static let definitionShield = LineRule(name: .citations, stage: .text, triggers: [.start("[")]) {
    shield(definition: "[", in: &$0, after: $1.prefix)
  }

  private static func shield(definition opening: StaticString, in line: inout SourceLine, after prefix: LinePrefix) {
    var start = prefix.textStart
    guard line.text.has("[", at: start) else { return }
    // cmark reads a definition after a task's box too.
    if !prefix.opened.isEmpty, line.text.has("] ", at: start + 2) {
      start = line.text.skipping(from: start + 3) { $0.isSpaceOrTab }
    }
    guard line.text.has(opening, at: start), LinkLabel.mayOpenDefinition(line.text[start...]) else { return }
    line.insert(Mark.shield.bytes, at: start)
  }
}
