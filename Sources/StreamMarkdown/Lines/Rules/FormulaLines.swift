import MDBytes

/// A formula that has not ended with its line.
struct OpenFormula: Sendable {
  var delimiter: Formula.Delimiter
  var isTentative: Bool
  /// Whether it has had a line after its first, and whether a blank line has been passed over since the last.
  var hasLines = false
  var followsBlank = false
  /// How many containers its first line was in, and where that line's text started.
  var depth: Int
  var column: Int
}

extension LineRule {
  static let openFormula = LineRule(name: .math, stage: .text, triggers: [.byte("$\\")]) { line, context in
    context.openFormula = context.formula(leftOpenIn: line.text, from: context.prefix.textStart)
  }

  /// A blank line ends a display formula only if no more of the formula follows.
  static let blankInFormula = LineRule(name: .math, stage: .any, triggers: [.within(.formula)]) { line, context in
    guard var paragraph = context.paragraph, let formula = paragraph.formula else { return }
    let text = line.text[context.prefix.first...]
    if text.isEmpty, formula.delimiter.isDisplay, !formula.isTentative, !formula.followsBlank,
      line.replacementCount == 0
    {
      paragraph.formula?.followsBlank = true
      context.verdict = .drop
    } else if formula.followsBlank, !formula.goesOn(in: text) {
      paragraph.formula = nil
      context.verdict = .replace(
        text.isEmpty ? [line] : [SourceLine(text: context.fullPrefix, place: context.blankLine.place), line])
    }
    context.leaf = .paragraph(paragraph)
  } waits: { line, prefix, context in
    context.paragraph?.formula?.followsBlank == true && !CodeLook.isProse(line[prefix.first...])
  }
}

extension OpenFormula {
  fileprivate func goesOn(in line: ArraySlice<UInt8>) -> Bool {
    let isCloser = line.has(delimiter.closer, at: line.startIndex)
    guard !isCloser else { return hasLines }
    let startsBlock = line.first?.isAny(of: "#*|>`$") != false || line.has("\\[", at: line.startIndex)
    return !startsBlock && Formula.hasTeX(line) && !line.contains(anyOf: "$") && !CodeLook.isProse(line)
  }
}

/// Keeps a formula's lines in its paragraph, whatever they look like: `=` is no underline, and `- b` no item.
extension LineRules {
  /// Returns whether the line belongs to an open formula.
  mutating func continueFormula(_ line: inout SourceLine) -> Bool {
    guard var formula = paragraph?.formula, Fence(in: line.text, at: prefix.first) == nil,
      !formula.isTentative || Formula.hasTeX(line.text)
    else { return false }
    let isInside = prefix.matchedCount >= formula.depth
    guard isInside || prefix.opened.isEmpty && line.text[prefix.first] != "#" else { return false }
    formula.isTentative = false
    formula.hasLines = true
    formula.followsBlank = false
    let closer = line.text.withUnsafeBufferPointer { bytes in
      var text = Lookahead(bytes)
      return formula.delimiter.indexOfCloser(from: prefix.first, in: &text)
    }
    openFormula = closer.map { self.formula(leftOpenIn: line.text, from: $0 + formula.delimiter.size) } ?? formula
    // What is indented further than the opener stays so.
    line.insert(Mark.shield.bytes, at: max(prefix.spaceStart, min(prefix.first, formula.column)))
    return true
  }

  fileprivate func formula(leftOpenIn text: [UInt8], from start: Int) -> OpenFormula? {
    guard text.contains(anyOf: "$\\") else { return nil }
    func goesOn(_ span: VerbatimSpan) -> Bool { span.formula?.state == .open || span.formula?.state == .tentative }
    let spans = VerbatimSpan.all(in: text, from: start, lineStart: prefix.textStart, findsMath: true, isLast: goesOn)
    guard let span = spans.last, goesOn(span), let formula = span.formula else { return nil }
    return OpenFormula(
      delimiter: formula.delimiter, isTentative: formula.state == .tentative,
      depth: prefix.matchedCount + prefix.opened.count, column: prefix.textStart)
  }
}
