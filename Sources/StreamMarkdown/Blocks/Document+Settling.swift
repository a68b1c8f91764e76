import MDBytes

/// Lets the start of a long paragraph leave the window, so that a delta costs the same at its end as at its start.
///
/// That happens at checkpoints that depend on the bytes alone, so the inlines come in the same pieces however they
/// arrived. What leaves is a matter of blocks. The scanner then says how much of it is sealed.
extension Document {
  /// Settles the paragraph that a long unfinished line is in, and returns how much of the line that took.
  mutating func settle(within line: SourceLine, step: inout Step) -> Int? {
    // The line rules could not find a formula's delimiter if it were split.
    let head = line.text.droppingLast { $0.isAny(of: " \t$\\") }
    guard !head.isEmpty else { return nil }
    var lines = Window()
    var place = line.place
    place.end = place.offset + head.count
    lines.append(head, at: place)
    var trial = self
    var trialStep = step
    trial.commit(lines, through: place.end, step: &trialStep)
    // The rest of a line of HTML could not be read without its start.
    guard trial.lineRules.memory.html?.wrappedValue.isInRun != true else { return nil }
    guard let paragraph = trial.openParagraph, paragraph.definitionsSize == nil,
      trial.maySettle(paragraph, isInDoubt: mayBecomeAnotherBlock(head))
    else { return nil }
    self = trial
    step = trialStep
    settle(paragraph, upTo: paragraph.text.count, lineCount: paragraph.lineCount, step: &step)
    return head.count
  }

  /// Settles the open paragraph but for its last line, which may become a table's header.
  mutating func settleLines(longerThan size: Int, before next: SourceLine, step: inout Step) {
    guard let paragraph = openParagraph, paragraph.size > size else { return }
    guard paragraph.definitionsSize == nil else { return endDefinitions(paragraph, before: next, step: &step) }
    guard paragraph.lineCount > 2, maySettle(paragraph, isInDoubt: false) else { return }
    let lastLine = paragraph.text.bytes.droppingLast { $0 != .newline }.endIndex
    settle(paragraph, upTo: lastLine, lineCount: paragraph.lineCount - 1, step: &step)
  }

  /// Whether the rest of the line could make it a table's header, a rule or HTML.
  private func mayBecomeAnotherBlock(_ line: ArraySlice<UInt8>) -> Bool {
    let text = line.drop { !$0.isAlphanumeric && $0 < 0x80 }
    let mayBeHTML = !lineRules.rules.contains(.tags) && line[..<text.startIndex].contains(anyOf: "<")
    return text.isEmpty || mayBeHTML || line.contains(anyOf: "|")
  }

  private mutating func maySettle(_ paragraph: OpenParagraph, isInDoubt: Bool) -> Bool {
    // cmark treats a paragraph differently once it has tried a table on it, and drops these backslashes if one ends it.
    let dependsOnTable = lineRules.paragraph?.failedTableCount ?? 0 > 0 || paragraph.text.bytes.contains(text: "\\|")
    guard isInDoubt || dependsOnTable else { return true }
    let wasForced = leaves.settled != nil && lineRules.exceeded.contains(.openSpanSize)
    guard wasForced || paragraph.size > lineRules.limits.openSpanSize else { return false }
    lineRules.exceeded.insert(.openSpanSize)
    return true
  }

  /// Moves the paragraph's text up to `end`, which takes its first `lineCount` lines, out of the window.
  private mutating func settle(_ paragraph: OpenParagraph, upTo end: Int, lineCount: Int, step: inout Step) {
    let firstLine = window.lines.count - paragraph.lineCount
    var text = leaves.settled.take() ?? SettledText(lineOffset: window.place(ofLine: firstLine).offset)
    text.unsealed = paragraph.text[0..<end]
    leaves.references.learn(visibleIn: text.unsealed, grammar: leaves.grammar)
    leaves.settled = text
    leaves.sealSettledText()
    window = window.replacing(lines: firstLine..<firstLine + lineCount, withStandInAt: paragraph.column)
    commit(Window(), through: window.safePrefix, step: &step)
  }

  /// A run of definitions is one paragraph to cmark. A blank line between two of them changes nothing.
  private mutating func endDefinitions(_ paragraph: OpenParagraph, before next: SourceLine, step: inout Step) {
    let endsInDefinition = paragraph.text.count == 0 && lineRules.containers.isEmpty
    let isBetweenTwo = endsInDefinition && next.text.has("[", at: 0)
    guard isBetweenTwo || paragraph.size > lineRules.limits.openSpanSize else { return }
    if !isBetweenTwo { lineRules.exceeded.insert(.openSpanSize) }
    var blank = Window()
    blank.append(lineRules.fullPrefix, at: window.placeAfterEnd)
    commit(blank, through: next.place.offset, step: &step)
  }
}
