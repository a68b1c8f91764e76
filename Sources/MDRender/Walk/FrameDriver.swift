import StreamMarkdown

/// Takes a writer through the versions of a section, at the cost of what has changed. Every renderer runs on it.
///
/// `writer` gets what is sealed, once. `draft` is a copy of it that runs ahead through the preview and leaves open
/// whatever the text ends in. A calm preview only adds to its end, so the draft usually just carries on. If something
/// that it has passed changes, or `writer` moves, it starts again as a new copy.
struct FrameDriver<Writer: BlockWriter>: Sendable {
  /// What an update has done to the draft.
  enum Change {
    case none
    /// It has written more, or has another tail.
    case grown
    /// What it wrote before is void. It has written again from where `writer` stands.
    case restarted
  }

  var writer: Writer
  var draft: Writer
  /// What the draft has left for the end of each frame.
  private(set) var tail = BlockCursor.Tail.none
  /// How many blocks, inlines and lines it has passed: a measure of work that does not depend on a clock.
  private(set) var work = 0

  /// The one top-level block to write, or nil for a whole section with its frame.
  private let blockIndex: Int?
  /// Nil until the section has been opened.
  private var cursor: BlockCursor?
  private var draftCursor = BlockCursor(from: 0)
  /// The version that `writer` has caught up with, and the one that the draft shows if it is of any use.
  private var sealedVersion: Section?
  private var draftVersion: Section?
  /// The states before the opened blocks whose start may have to be rewritten, outermost first.
  private var marks: [(cursor: BlockCursor, writer: Writer)] = []

  init(writer: Writer, blockIndex: Int? = nil) {
    self.writer = writer
    self.blockIndex = blockIndex
    draft = writer
  }

  /// The first top-level block that `writer` has not finished.
  var blockCount: Int? { cursor?.path[0] }

  /// Writes what has been sealed since the last call. Returns whether that was all, so that another section may follow.
  mutating func writeSealed(of section: Section, policy: SealingPolicy) -> Bool {
    if !section.isComplete, let revision = section.commitRevision, revision == sealedVersion?.commitRevision {
      return false
    }
    if policy == .rewriting { rewindToChangedBlock(in: section) }
    sealedVersion = section
    if cursor == nil {
      let hasSealedText = section.blocks.sealedEndIndex > 0 || section.blocks.first?.hasSealedContent == true
      guard section.isComplete || (section.onlyGrows && hasSealedText) else { return false }
      guard !section.isEmpty else { return endSection() }
      cursor = open(section, with: &writer)
      draftVersion = nil
    }
    guard advance(in: section, policy: policy), section.isComplete || blockIndex != nil else { return false }
    if blockIndex == nil { writer.close(section) }
    return endSection()
  }

  /// Brings the draft up to the version whose sealed part has just been written.
  mutating func updateDraft(of section: Section) -> Change {
    if let old = draftVersion {
      if old.isSame(as: section) { return .none }
      let mayGoOn = section.onlyGrows && tail != .replacement
      if mayGoOn, draftCursor.hasPassedTheSame(in: old.blocks, and: section.blocks, writer: draft),
        let change = continueDraft(in: section)
      {
        return change
      }
    }
    draft = writer
    tail = .none
    draftVersion = nil
    guard !section.isEmpty else { return .restarted }
    draftCursor = cursor ?? open(section, with: &draft)
    _ = continueDraft(in: section)
    return .restarted
  }

  /// Makes the next update start the draft again.
  mutating func discardDraft() {
    draftVersion = nil
  }

  private func open(_ section: Section, with writer: inout Writer) -> BlockCursor {
    if let blockIndex { return BlockCursor(from: blockIndex, upTo: blockIndex + 1) }
    writer.open(section)
    return BlockCursor(from: section.blocks.startIndex)
  }

  private mutating func endSection() -> Bool {
    cursor = nil
    sealedVersion = nil
    draftVersion = nil
    marks = []
    return true
  }

  /// Returns whether it has passed all the blocks.
  private mutating func advance(in section: Section, policy: SealingPolicy) -> Bool {
    guard var moving = cursor.take() else { return false }
    let stepCount = moving.stepCount
    let reach = BlockCursor.Reach.sealed(waitsForDefinitions: policy == .waiting && section.mayRevise)
    var stop = moving.advance(in: section.blocks, reach: reach, writer: &writer)
    while stop == .rewritableBlock, policy == .rewriting {
      marks.removeAll { $0.cursor.path.count >= moving.path.count }
      marks.append((moving, writer))
      moving.entersRewritableBlock = true
      stop = moving.advance(in: section.blocks, reach: reach, writer: &writer)
    }
    work += moving.stepCount - stepCount
    if moving.stepCount != stepCount { draftVersion = nil }
    cursor = moving
    return stop == .end
  }

  private mutating func rewindToChangedBlock(in section: Section) {
    guard !marks.isEmpty, let old = sealedVersion, let path = cursor?.path,
      let depth = cursor?.depthOfChangedKind(from: old.blocks, to: section.blocks),
      let position = marks.lastIndex(where: { path.prefix(depth + 1).starts(with: $0.cursor.path) })
    else { return }
    cursor = marks[position].cursor
    writer = marks[position].writer
    marks.removeSubrange(position...)
    draftVersion = nil
  }

  /// Nil if the draft cannot go on after all.
  private mutating func continueDraft(in section: Section) -> Change? {
    let stepCount = draftCursor.stepCount
    var newTail = BlockCursor.Tail.none
    if case .tail(let found) = draftCursor.advance(in: section.blocks, reach: .draft, writer: &draft) {
      newTail = found
    }
    work += draftCursor.stepCount - stepCount
    var isSame = draftCursor.stepCount == stepCount
    if let old = tail.longLine {
      guard isSame, let added = newTail.longLine?.text(after: old) else { return nil }
      draft.extendLongLine(by: added)
      isSame = added.isEmpty
    } else {
      if let line = newTail.longLine { draft.start(longLine: line) }
      isSame = isSame && newTail == tail
    }
    tail = newTail
    draftVersion = section
    return isSame ? Change.none : .grown
  }
}

/// What a renderer does about sealed text that may still turn out differently.
enum SealingPolicy {
  /// It waits until a list is known to be tight or loose, and until a `[label]` can get no definition.
  case waiting
  /// It writes such text as it stands.
  case eager
  /// It writes such text, and goes back when a block turns out to be of another kind.
  case rewriting
}

extension BlockCursor.Tail {
  var longLine: CodeLine? {
    if case .line(let line) = self, line.isLong { line } else { nil }
  }
}
