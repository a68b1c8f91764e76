import MDBytes

/// Keeps lines that cmark would take as HTML or as definitions in a paragraph, where the inline rules can read them.
extension LineRules {
  func shieldTag(_ line: inout SourceLine) {
    if line.text.has("<", at: prefix.textStart) { line.insert(Mark.shield.bytes, at: prefix.textStart) }
  }

  func shieldDefinition(_ line: inout SourceLine) {
    var start = prefix.textStart
    guard line.text.has("[", at: start) else { return }
    // cmark reads a definition after a task's box too.
    if !prefix.opened.isEmpty, line.text.has("] ", at: start + 2) {
      start = line.text.skipping(from: start + 3, while: \.isSpaceOrTab)
    }
    guard rules.contains(.citations) || (rules.contains(.footnotes) && line.text.has("[^", at: start)),
      LinkLabel.mayOpenDefinition(line.text[start...])
    else { return }
    line.insert(Mark.shield.bytes, at: start)
  }
}
