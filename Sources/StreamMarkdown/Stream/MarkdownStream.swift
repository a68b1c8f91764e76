import MDBytes

/// Parses markdown while it arrives.
///
/// ```swift
/// var stream = MarkdownStream(dialect: .chat)
/// let update = stream.append("Some **bo")
/// print(stream.blocks[0].inlines[1])  // strong([text("bo")]), with no marker
/// stream.append("ld** text")
/// stream.finish()
/// ```
///
/// However the text is cut, the finished tree is the same. In the `gfm` and `commonmark` dialects it is cmark-gfm's.
/// A stream is a value, and any number of them may run on different threads.
public struct MarkdownStream: Sendable {
  /// Which references a link definition resolves.
  @nonexhaustive
  public enum DefinitionScope: Hashable, Sendable {
    /// All of them, as in cmark. A late definition revises the sealed blocks that use it.
    case wholeDocument
    /// Only those after it, for output that cannot be revised. A definition that comes too late stays visible.
    case laterText
  }

  /// The sealed blocks, then the open ones with a preview of the unfinished line.
  public private(set) var blocks = SharedList<Block>()
  /// Whether ``finish(interrupted:)`` has been called.
  public private(set) var isFinished = false

  package private(set) var revisions = Revisions()
  /// If the stream was interrupted, the leaves that start from this offset on were cut off.
  package private(set) var cutOffset: Int?

  @Boxed var document: Document
  @Boxed var splitter = LineSplitter()
  var openLeaf = OpenLeaf.waiting
  private var budget = PreviewBudget()
  /// The size of what was left after the last attempt to settle.
  private var unsettledSize = 0

  /// An empty stream.
  public init(dialect: Dialect = .chat, definitions: DefinitionScope = .wholeDocument, limits: Limits = Limits()) {
    self.init(dialect: dialect, definitions: definitions, limits: limits, knowing: nil)
  }

  /// - Parameter known: The definitions from an earlier reading of the same text.
  package init(dialect: Dialect, definitions: DefinitionScope, limits: Limits, knowing known: KnownDefinitions?) {
    let references = References(
      isRetroactive: definitions == .wholeDocument, expansionLimit: limits.definitionExpansion, knowing: known)
    document = Document(dialect: dialect, references: references, limits: limits)
  }

  /// A finished stream of a whole text, such as a saved answer.
  public init(parsing text: String, dialect: Dialect = .chat, limits: Limits = Limits()) {
    self.init(dialect: dialect, limits: limits)
    append(text)
    finish()
  }

  /// The limits that the text has gone past.
  public var exceededLimits: Set<Limits.Kind> { document.exceededLimits }

  /// The UTF-8 offset before which nothing can change, but for late definitions and a list that turns loose.
  public var safePrefix: Int { document.window.safePrefix }

  /// How many bytes have been appended.
  public var receivedCount: Int { splitter.received }

  /// Whether a definition may yet revise a sealed block.
  package var mayRevise: Bool { !isFinished && document.leaves.references.isRetroactive }

  /// How many times a sealed leaf has been revised.
  package var revisionCount: Int { lateDefinitions.wrappedValue.revisedLeaves.count }
  package var lateDefinitions: Boxed<LateDefinitions> { document.leaves.references.late }
  package var knownDefinitions: KnownDefinitions? { document.leaves.references.known }

  /// Adds the next piece of text. A finished stream ignores it.
  ///
  /// - Complexity: O(the text, plus the unsettled part of the open paragraph or line).
  @discardableResult
  public mutating func append(_ text: String) -> Update {
    var text = text
    return text.withUTF8 { append(buffer: $0) }
  }

  /// Adds the next bytes of UTF-8, which may end inside a character. Invalid bytes show as U+FFFD.
  @discardableResult @inlinable
  public mutating func append(_ bytes: some Sequence<UInt8>) -> Update {
    bytes.withContiguousStorageIfAvailable { append(buffer: $0) }
      ?? Array(bytes).withUnsafeBufferPointer { append(buffer: $0) }
  }

  /// Seals what is open.
  ///
  /// - Parameter interrupted: Whether the text was cut off. If so, the spans open at its end keep their styles.
  @discardableResult
  public mutating func finish(interrupted: Bool = false) -> Update {
    let before = blocks
    guard !isFinished else { return Update(before: before, after: blocks, revisedPaths: []) }
    isFinished = true
    if interrupted { cutOffset = document.startOfOpenLeaf }
    var step = Document.Step(shown: before, revision: revisions.latest)
    if !splitter.pending.isEmpty { splitter.endLine() }
    document.commit(
      splitter.lines, through: splitter.offset, finishing: interrupted ? .interrupted : .whole, step: &step)
    splitter.removeLines()
    return conclude(step)
  }

  /// Lets go of the sealed blocks before `index`, for a caller that has printed them.
  ///
  /// They leave ``blocks`` and are no longer revised. The indices of the others stay the same.
  public mutating func releaseBlocks(before index: Int) {
    guard min(index, blocks.sealedEndIndex) > blocks.startIndex else { return }
    document.release(before: index)
    blocks.release(before: index)
  }

  /// Like `append`, for a caller that needs no ``Update``. With no earlier version to keep, the blocks grow in place.
  package mutating func add(_ text: String) {
    text.withBytes { if !extendLine(with: $0) { _ = appendLines($0) } }
  }

  /// Takes back the text from `offset` on. Returns false, changing nothing, if some of that may have been sealed.
  package mutating func retract(from offset: Int) -> Bool {
    guard !isFinished, splitter.retract(from: offset) else { return false }
    openLeaf = .undecided
    runBlockPass(after: blocks)
    revisions.rewrite = revisions.latest
    return true
  }

  @usableFromInline mutating func append(buffer: UnsafeBufferPointer<UInt8>) -> Update {
    let before = blocks
    return extendLine(with: buffer) ? Update(before: before, after: blocks, revisedPaths: []) : appendLines(buffer)
  }

  /// Takes bytes that end no line and reach no checkpoint. Returns false, taking none, otherwise.
  private mutating func extendLine(with bytes: Bytes) -> Bool {
    guard !isFinished, splitter.extendLine(with: bytes) else { return false }
    updatePreview(after: nil)
    return true
  }

  @inline(never) private mutating func appendLines(_ buffer: Bytes) -> Update {
    var step = Document.Step(shown: blocks, revision: revisions.latest)
    guard !isFinished else { return conclude(step) }
    var index = 0
    while let stop = splitter.read(buffer, from: &index) {
      commitLines(step: &step)
      if stop == .checkpoint { settle(step: &step) }
    }
    commitLines(step: &step)
    return conclude(step)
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

  private var openSize: Int { document.openSize + splitter.pending.count }

  private mutating func conclude(_ step: Document.Step) -> Update {
    let earlier = revisions
    if step.revision != revisions.latest {
      revisions = Revisions(latest: step.revision, rewrite: step.revision, commit: step.revision)
      blocks = document.blocks
      openLeaf = document.lineRules.missingDelimiterRow == nil ? .waiting : .undecided
    }
    if !isFinished { updatePreview(after: step.shown) }
    if step.revisedPaths.isEmpty, blocks.extends(step.shown) { revisions.rewrite = earlier.rewrite }
    return Update(before: step.shown, after: blocks, revisedPaths: step.revisedPaths)
  }

  /// There are two ways: the open leaf takes the new bytes, or the block pass runs.
  ///
  /// - Parameter shown: The blocks that the caller saw last, if a commit has replaced them.
  private mutating func updatePreview(after shown: SharedList<Block>?) {
    let isCode = if case .code = openLeaf { true } else { false }
    guard isCode || budget.spend(on: openSize, received: receivedCount) else { return }
    let offset = splitter.offset
    let isTaken = splitter.pending.withUnsafeBufferPointer { pending in
      let line = pending.part(..<pending.wholeCharacters.count)
      return openLeaf.take(line, at: offset, into: &blocks, of: &_document.wrappedValue, revisions: &revisions)
    }
    guard !isTaken else { return }
    openLeaf = .undecided
    guard !isCode || budget.spend(on: openSize, received: receivedCount) else { return }
    runBlockPass(after: shown ?? blocks)
  }

  @inline(never) private mutating func runBlockPass(after shown: SharedList<Block>) {
    let revision = revisions.next()
    defer { if !blocks.extends(shown) { revisions.rewrite = revision } }
    let line = splitter.unfinishedLine
    guard line.text.withUnsafeBufferPointer(document.lineRules.isUndecided) else {
      let preview = document.preview(adding: line, shown: shown, revision: revision)
      blocks = preview.blocks
      openLeaf = OpenLeaf(of: blocks, text: preview.openText, line: line, rules: document.lineRules)
      return
    }
    let hasLoneHeader = document.lineRules.missingDelimiterRow != nil
    blocks = hasLoneHeader ? document.preview(adding: nil, shown: shown, revision: revision).blocks : document.blocks
    openLeaf = .waiting
  }
}
