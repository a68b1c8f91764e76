import MDBytes

/// Lets the start of a long paragraph leave the window, so that a delta costs the same at its end as at its start.
extension Document {
  /// The last line may become a table's header, and then the one before it ends the paragraph.
  private static let unsettledLineCount = 2
  /// What a line of an open formula counts for at least, since each new line parses all the others again.
  private static let formulaLineSize = 64

  /// Settles the paragraph that the unfinished line is in, up to a place in that line, and returns that place.
  mutating func settle(within line: SourceLine, step: inout Step) -> Int? {
    let text = line.text.wholeCharacters
    let isForced = text.count + (openParagraph?.text.count ?? 0) > limits.openSpanSize
    var best: (document: Document, step: Step, cut: Int, looseCount: Int)?
    var cuts = LineCuts.candidates(in: text, splitsMarkers: false)
    let splitsMarkers = cuts.isEmpty && text.count > limits.wordLength
    if splitsMarkers { cuts = LineCuts.candidates(in: text, splitsMarkers: true) }
    for cut in cuts {
      var (trial, trialStep, head) = (self, step, Window())
      var place = line.place
      place.end = place.offset + cut
      head.append((text[..<cut] + [SettledText.standIn])[...], at: place)
      trial.commit(head, through: place.end, step: &trialStep)
      guard let paragraph = trial.openParagraph, !paragraph.hasDefinitions else { return nil }
      // A line with a pipe may be the header of a very wide table.
      let doubt = isInFormula(cut, of: line.text) || text.holds("|") ? 1 : 0
      let looseCount = trial.looseCount(in: paragraph.text) + doubt
      if looseCount < best?.looseCount ?? .max { best = (trial, trialStep, cut, looseCount) }
      // Each cut leaves out about one more marker.
      if looseCount == 0 || looseCount > cuts.count { break }
    }
    guard var best, let paragraph = best.document.openParagraph,
      best.document.maySettle(looseCount: best.looseCount, isForced: isForced || splitsMarkers)
    else { return nil }
    if splitsMarkers { best.document.exceededLimits.insert(.wordLength) }
    best.document.settle(paragraph.text, of: paragraph, lineCount: paragraph.lineCount, step: &best.step)
    (self, step) = (best.document, best.step)
    return best.cut
  }

  /// Settles the first lines of the open paragraph.
  mutating func settleLines(before next: SourceLine, step: inout Step) {
    guard let paragraph = openParagraph, paragraph.size > checkpointInterval / 2 else { return }
    let isForced = paragraph.size > limits.openSpanSize
    guard !paragraph.hasDefinitions else {
      return endDefinitions(paragraph, before: next, isForced: isForced, step: &step)
    }
    let lines = paragraph.text.split(separator: .newline, omittingEmptySubsequences: false)
    let count = lines.count - Self.unsettledLineCount
    guard count > 1, lines.count == paragraph.lineCount else { return }
    let head = paragraph.text[..<lines[count].startIndex] + [SettledText.standIn]
    // cmark treats a paragraph differently once it has tried a table on it, or when one ends it. And a lazy line keeps
    // its indent after a backslash, but would lose it after the stand-in.
    let isDoubtful =
      lines.contains { TableRow.isDelimiter($0) } || head.contains(text: "\\|")
      || lines[count].first?.isSpaceOrTab == true && lines[count - 1].last == 0x5C
    let endsInFormula = InlineRules.rewrite(Array(head), rules: parser.dialect.rules, ending: .whole).isEndOpen
    let looseCount = looseCount(in: Array(head)) + (isDoubtful || endsInFormula ? 1 : 0)
    let isEndless = endsInFormula && lines.count > limits.openSpanSize / Self.formulaLineSize
    guard maySettle(looseCount: looseCount, isForced: isForced || isEndless) else { return }
    settle(Array(head), of: paragraph, lineCount: count, step: &step)
  }

  private func isInFormula(_ cut: Int, of line: [UInt8]) -> Bool {
    guard parser.dialect.rules.contains(.math) else { return false }
    var spans = VerbatimSpans(text: line, index: 0, lineStart: 0, findsMath: true)
    while let span = spans.next(), span.range.lowerBound < cut {
      if span.formula != nil, span.range.contains(cut) { return true }
    }
    return lineRules.paragraph?.formula != nil
  }

  private mutating func looseCount(in text: [UInt8]) -> Int {
    let whole = parser.leafText(text, ending: .whole)
    guard whole.exceededLimit == nil else { return .max / 2 }
    // cmark checks a task's box if `[x]` stands anywhere in its first line.
    let mayCheckTask =
      settled == nil && lineRules.containers.last.map { $0.kind != .quote } == true
      && !parser.dialect.rules.contains(.taskBoxes) && (text.contains(text: "[x]") || text.contains(text: "[X]"))
    return LooseMarkers(in: whole, parser: &parser).count + (mayCheckTask ? 1 : 0)
  }

  private mutating func maySettle(looseCount: Int, isForced: Bool) -> Bool {
    guard looseCount > 0 else { return true }
    guard isForced || looseCount > limits.openMarkers else { return false }
    exceededLimits.insert(isForced ? .openSpanSize : .openMarkers)
    return true
  }

  /// - Parameter head: The first `lineCount` lines of the paragraph, ended by a stand-in.
  private mutating func settle(_ head: [UInt8], of paragraph: OpenParagraph, lineCount: Int, step: inout Step) {
    let firstLine = window.lines.count - paragraph.lineCount
    var text = settled.take() ?? SettledText(lineOffset: window.place(ofLine: firstLine).offset)
    var segment = Segment(
      text: parser.leafText(head, ending: .whole), offset: window.place(ofLine: firstLine + lineCount - 1).offset,
      continuesEarlier: !text.segments.isEmpty, isContinued: true)
    references.learn(visibleIn: head.dropLast(), parser: &parser)
    let inlines = references.resolve(&segment, isFinal: true, parser: &parser)
    text.inlines.sealed.append(contentsOf: segment.trimming(inlines))
    text.hasUnresolvedReference = text.hasUnresolvedReference || !segment.openKeys.isEmpty
    if references.scope == .laterText { segment.text.bytes = [] }
    text.segments.appendSealed(segment)
    settled = text
    window = window.replacing(lines: firstLine..<firstLine + lineCount, withStandInAt: paragraph.column)
    commit(Window(), through: window.safePrefix, step: &step)
  }

  /// A run of definitions is one paragraph to cmark. A blank line between two of them changes nothing.
  private mutating func endDefinitions(
    _ paragraph: OpenParagraph, before next: SourceLine, isForced: Bool, step: inout Step
  ) {
    let isBetweenTwo = paragraph.text.isEmpty && lineRules.containers.isEmpty && next.text.has("[", at: 0)
    guard isBetweenTwo || isForced else { return }
    if !isBetweenTwo { exceededLimits.insert(.openSpanSize) }
    var blank = Window()
    let end = window.place(ofLine: window.lines.count - 1).end
    blank.append(lineRules.fullPrefix[...], at: Place(offset: end, end: end, followsBlankLine: false))
    commit(blank, through: next.place.offset, step: &step)
  }
}
