import MDBytes

/// Keeps the blocks that a caller sees up to date with the unfinished line, by the cheapest way that is sure.
struct Previewer: Sendable {
  private var tip: GrowingTip?
  /// Whether the blocks show the complete lines and nothing more, while the unfinished one waits.
  private var showsCompleteLines = false
  private var budget = PreviewBudget()

  /// - Parameter followsCommit: Whether the document has changed since the last call.
  mutating func update(
    _ blocks: inout SharedList<Block>, from document: inout Document, and splitter: inout LineSplitter, revision: Int,
    followsCommit: Bool
  ) {
    if followsCommit { (tip, showsCompleteLines) = (nil, false) }
    let (size, received, offset) = (document.openSize + splitter.pending.count, splitter.received, splitter.offset)
    if tip?.isCode == false, !budget.spend(on: size, isParse: false, received: received) { return }
    let isDone = splitter.pending.withUnsafeBufferPointer { pending in
      let line = UnsafeBufferPointer(rebasing: pending.wholeCharacters)
      if tip?.addPlainText(of: line, offset: offset, to: &blocks, revision: revision) == true { return true }
      guard budget.spend(on: size, isParse: true, received: received) else {
        if followsCommit { blocks = document.blocks }
        tip = nil
        return true
      }
      return tip?.readSpans(of: line, offset: offset, to: &blocks, revision: revision, document: &document) == true
    }
    if !isDone { parse(splitter.unfinishedLine, into: &blocks, document: &document, revision: revision) }
  }

  private mutating func parse(
    _ line: SourceLine, into blocks: inout SharedList<Block>, document: inout Document, revision: Int
  ) {
    tip = nil
    guard !line.text.isEmpty, !document.lineRules.isUndecided(line) else {
      guard !showsCompleteLines else { return }
      showsCompleteLines = true
      blocks =
        document.needsPreview
        ? document.preview(adding: nil, ending: .afterLine, shown: blocks, revision: revision).blocks : document.blocks
      return
    }
    let preview = document.preview(
      adding: line, ending: Ending(ofUnfinished: line.text), shown: blocks, revision: revision)
    (blocks, showsCompleteLines) = (preview.blocks, false)
    // After `$$`, a sign of TeX anywhere in the line makes it part of a formula.
    guard document.parser.takesShortcuts, document.lineRules.paragraph?.formula?.isTentative != true else { return }
    tip = line.text.withUnsafeBufferPointer {
      GrowingTip(
        of: blocks, openText: preview.openText, line: $0, offset: line.place.offset,
        rules: document.parser.dialect.rules)
    }
  }
}
