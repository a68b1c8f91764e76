import MDBytes

/// A formula that has not ended with its line.
struct OpenFormula: Sendable {
  var delimiter: Formula.Delimiter
  var isTentative: Bool
  /// How many containers its first line was in, and where that line's text started.
  var depth: Int
  var column: Int
}

/// Keeps a formula's lines in its paragraph, whatever they look like: `=` is no underline, and `- b` no item.
extension LineRules {
  /// Returns whether the line belongs to an open formula.
  mutating func continueFormula(_ line: inout SourceLine) -> Bool {
    guard var formula = paragraph?.formula, Fence(line.text[prefix.first...]) == nil,
      !formula.isTentative || Formula.hasTeX(line.text)
    else { return false }
    let isInside = prefix.matchedCount >= formula.depth
    guard isInside || prefix.opened.isEmpty && line.text[prefix.first] != "#" else { return false }
    formula.isTentative = false
    let closer = formula.delimiter.indexOfCloser(in: line.text, within: prefix.first..<line.text.count)
    openFormula = closer.map { self.formula(leftOpenIn: line.text, from: $0 + formula.delimiter.size) } ?? formula
    // What is indented further than the opener stays so.
    line.insert(Mark.shield.bytes, at: max(prefix.spaceStart, min(prefix.first, formula.column)))
    return true
  }

  func formula(leftOpenIn text: [UInt8], from start: Int) -> OpenFormula? {
    guard text.holds("$", or: "\\") else { return nil }
    var spans = VerbatimSpans(text: text, index: start, lineStart: prefix.textStart, findsMath: true)
    while let span = spans.next() {
      guard let formula = span.formula, formula.state == .open || formula.state == .tentative else { continue }
      return OpenFormula(
        delimiter: formula.delimiter, isTentative: formula.state == .tentative,
        depth: prefix.matchedCount + prefix.opened.count, column: prefix.textStart)
    }
    return nil
  }
}
