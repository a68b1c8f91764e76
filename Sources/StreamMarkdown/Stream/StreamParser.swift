import MDBytes

/// Takes a stream's bytes, and makes each next version of it.
///
/// Complete lines are committed to the document. The unfinished one is previewed in one of two ways: the open leaf takes
/// the new bytes, or the block pass runs.
struct StreamParser: Sendable {
  /// What the unfinished line needs once the open leaf has been offered its new bytes.
  private enum Need {
    case nothing
    /// A block pass, unless the line turns out to wait for more bytes.
    case passOrWait
    /// A block pass, for a line that has just stopped waiting.
    case pass
  }

  var document: Document
  var splitter = LineSplitter()
  private var openLeaf = OpenLeaf.waiting
  private var budget = PreviewBudget()
  /// The size of what was left after the last attempt to settle.
  private var unsettledSize = 0

  init(document: Document) {
    self.document = document
  }

  /// Returns the leaves that late definitions have changed, if a line has ended.
  ///
  /// - Parameter isString: Whether the bytes are a string's, and so valid UTF-8.
  @inline(__always) mutating func read(_ bytes: Bytes, isString: Bool, into version: inout StreamVersion) -> [[Int]]? {
    guard !version.isFinished else { return nil }
    defer { version.receivedCount = splitter.received }
    splitter.validate(bytes, isString: isString)
    guard splitter.extendLine(with: bytes) else { return readLines(bytes, into: &version) }
    previewLine(in: &version, after: nil)
    return nil
  }

  /// Returns the leaves that late definitions have changed.
  mutating func finish(interrupted: Bool, into version: inout StreamVersion) -> [[Int]] {
    version.catchUp()
    version.isFinished = true
    version.mayRevise = false
    if interrupted { version.cutOffset = document.startOfOpenLeaf }
    var step = Document.Step(shown: version.outline, revision: version.revisions.latest)
    splitter.finish()
    document.commit(
      splitter.lines, through: splitter.offset, finishing: interrupted ? .interrupted : .whole, step: &step)
    splitter.removeLines()
    conclude(step, in: &version)
    return step.revisedPaths
  }

  /// Returns false, changing nothing, if some of the text from `offset` on may have been sealed.
  mutating func retract(from offset: Int, in version: inout StreamVersion) -> Bool {
    guard !version.isFinished, splitter.retract(from: offset) else { return false }
    runBlockPass(in: &version, after: nil, mayWait: true)
    version.revisions.rewrite = version.revisions.latest
    version.receivedCount = splitter.received
    return true
  }

  private var openSize: Int { document.openSize + splitter.pending.count }

  @inline(never) private mutating func readLines(_ bytes: Bytes, into version: inout StreamVersion) -> [[Int]] {
    version.catchUp()
    var step = Document.Step(shown: version.outline, revision: version.revisions.latest)
    var index = 0
    while let stop = splitter.read(bytes, from: &index) {
      commitLines(step: &step)
      if stop == .checkpoint { settle(step: &step) }
    }
    commitLines(step: &step)
    conclude(step, in: &version)
    return step.revisedPaths
  }

  private mutating func commitLines(step: inout Document.Step) {
    guard !splitter.lines.lines.isEmpty else { return }
    document.commit(splitter.lines, through: splitter.offset, step: &step)
    splitter.removeLines()
  }

  private mutating func settle(step: inout Document.Step) {
    // Past the size at which text is forced to settle, the next attempt waits until it has grown by half.
    let isWaiting = (unsettledSize..<unsettledSize * 3 / 2).contains(openSize)
    guard !isWaiting || unsettledSize < document.lineRules.limits.openSpanSize else { return }
    let line = splitter.unfinishedLine
    if line.text.count >= splitter.checkpointInterval - 3, let cut = document.settle(within: line, step: &step) {
      splitter.settle(upTo: cut)
    } else {
      document.settleLines(longerThan: splitter.checkpointInterval / 2, before: line, step: &step)
    }
    unsettledSize = openSize
  }

  /// Shows what the commits have built, and then the unfinished line.
  private mutating func conclude(_ step: Document.Step, in version: inout StreamVersion) {
    let earlier = version.revisions
    if step.revision != earlier.latest {
      version.show(committed: document.blocks, revision: step.revision)
      version.safePrefix = document.window.safePrefix
      version.late = document.leaves.references.late
      openLeaf = document.lineRules.needsPreview ? .undecided : .waiting
    }
    if !version.isFinished { previewLine(in: &version, after: step.shown) }
    if step.revisedPaths.isEmpty, version.outline.extends(step.shown) { version.revisions.rewrite = earlier.rewrite }
  }

  @inline(__always) private mutating func previewLine(
    in version: inout StreamVersion, after earlier: SharedList<Block>?
  ) {
    let need = offerToOpenLeaf(in: &version)
    if need != .nothing { runBlockPass(in: &version, after: earlier, mayWait: need == .passOrWait) }
  }

  private mutating func offerToOpenLeaf(in version: inout StreamVersion) -> Need {
    let isCode = if case .code = openLeaf { true } else { false }
    guard isCode || budget.spend(on: openSize, received: splitter.received) else { return .nothing }
    let offset = splitter.offset
    let soundStart = splitter.validator.faultEnd - offset
    let pending = splitter.pending
    let isTaken = pending.withBytes { pending in
      let line = OpenLeaf.Line(text: Bytes(rebasing: pending.wholeCharacters), offset: offset, soundStart: soundStart)
      return openLeaf.take(line, into: &version, of: &document)
    }
    guard !isTaken else { return .nothing }
    let need: Need = openLeaf == .waiting ? .pass : .passOrWait
    openLeaf = .undecided
    guard !isCode || budget.spend(on: openSize, received: splitter.received) else { return .nothing }
    return need
  }

  /// - Parameter earlier: The blocks that the caller saw last, if a commit has replaced them.
  @inline(never) private mutating func runBlockPass(
    in version: inout StreamVersion, after earlier: SharedList<Block>?, mayWait: Bool
  ) {
    let revision = version.startReshaping()
    let shown = earlier ?? version.outline
    let waits = mayWait && splitter.withUnfinishedLine { document.lineRules.isUndecided($0) }
    if waits, !document.lineRules.needsPreview {
      version.outline = document.blocks
      openLeaf = .waiting
    } else {
      if !waits { splitter.addUnfinishedLine() }
      let preview = document.preview(adding: splitter.lines, shown: shown, revision: revision)
      version.outline = preview.blocks
      openLeaf =
        waits ? .waiting : OpenLeaf(of: preview.blocks, text: preview.openText, line: splitter.lines, in: &document)
      splitter.removeLines()
    }
    if !version.outline.extends(shown) { version.revisions.rewrite = revision }
  }
}
