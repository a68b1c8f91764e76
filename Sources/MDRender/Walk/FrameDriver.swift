import StreamMarkdown

/// Takes a writer through the versions of a section, at the cost of what has changed. Every renderer runs on it.
///
/// `writer` gets what is sealed, once. `draft` is a copy of it that runs ahead through the preview and leaves open
/// whatever the text ends in. A calm preview only adds to its end, so the draft usually just carries on. When the
/// stream's revisions say that more than that has happened, it starts again as a new copy.
package struct FrameDriver<Writer: BlockWriter>: Sendable {
  private enum DraftVersion {
    case none
    /// Only the number is kept, so that the stream can grow its blocks in place.
    case revision(Int)
    /// A section that comes from no stream.
    case whole(Section)
  }

  package var writer: Writer
  package var draft: Writer
  /// What the draft has left for the end of each frame.
  package private(set) var tail = DraftTail.none
  /// How many blocks, inlines and lines it has passed: a measure of work that does not depend on a clock.
  package private(set) var work = 0

  /// The one top-level block to write, or nil for a whole section with its frame.
  private let blockIndex: Int?
  /// Nil until the section has been opened.
  private var cursor: BlockCursor?
  private var draftCursor = BlockCursor(from: 0)
  /// The version that `writer` has caught up with.
  private var sealedVersion: Section?
  private var draftVersion = DraftVersion.none
  /// The states before the opened blocks whose start may have to be rewritten, outermost first.
  private var marks: [(cursor: BlockCursor, writer: Writer)] = []

  package init(writer: Writer, blockIndex: Int? = nil) {
    self.writer = writer
    self.blockIndex = blockIndex
    draft = writer
  }

  /// The first top-level block that `writer` has not finished.
  var blockCount: Int? { cursor?.path[0] }

  /// Writes what has been sealed since the last call. Returns whether that was all, so that another section may follow.
  package mutating func writeSealed(of section: Section, policy: SealingPolicy) -> Bool {
    if !section.isComplete, let revision = section.revisions?.commit, revision == sealedVersion?.revisions?.commit {
      return false
    }
    return writeNewlySealed(of: section, policy: policy)
  }

  @inline(never) private mutating func writeNewlySealed(of section: Section, policy: SealingPolicy) -> Bool {
    if policy == .rewriting { rewindToChangedBlock(in: section) }
    sealedVersion = section
    if cursor == nil {
      let hasSealedText = section.blocks.sealedEndIndex > 0 || section.blocks.first?.hasSealedContent == true
      guard section.isComplete || (section.onlyGrows && hasSealedText) else { return false }
      guard !section.isEmpty else { return endSection() }
      cursor = open(section, with: &writer)
    }
    guard advance(in: section, policy: policy), section.isComplete || blockIndex != nil else { return false }
    if blockIndex == nil { writer.close(section) }
    return endSection()
  }

  /// Brings the draft up to the version whose sealed part has just been written.
  package mutating func updateDraft(of section: Section) -> DraftChange {
    let revisions = section.revisions
    switch draftVersion {
    case .whole(let old) where old.isSame(as: section): return .none
    case .revision(let seen) where seen == revisions?.latest: return .none
    case .revision(let seen) where seen >= revisions?.rewrite ?? .max:
      if let change = continueDraft(in: section) { return change }
    default: break
    }
    restartDraft(in: section)
    return .restarted
  }

  /// Makes the next update start the draft again.
  package mutating func discardDraft() {
    draftVersion = .none
  }

  private func open(_ section: Section, with writer: inout Writer) -> BlockCursor {
    if let blockIndex { return BlockCursor(from: blockIndex, upTo: blockIndex + 1) }
    writer.open(section)
    return BlockCursor(from: section.blocks.startIndex)
  }

  private mutating func endSection() -> Bool {
    cursor = nil
    sealedVersion = nil
    draftVersion = .none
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
  }

  @inline(never) private mutating func restartDraft(in section: Section) {
    draft = writer
    tail = .none
    draftVersion = section.revisions.map { .revision($0.latest) } ?? .whole(section)
    guard !section.isEmpty else { return }
    draftCursor = cursor ?? open(section, with: &draft)
    let stepCount = draftCursor.stepCount
    tail = draftCursor.advance(in: section.blocks, reach: .draft, writer: &draft).tail
    if let line = tail.longLine { draft.start(longLine: line) }
    work += draftCursor.stepCount - stepCount
  }

  /// Passes on what the open leaf has gained. Nil if the draft cannot go on after all.
  private mutating func continueDraft(in section: Section) -> DraftChange? {
    guard blockIndex == nil || blockIndex == section.blocks.endIndex - 1 else { return DraftChange.none }
    guard tail != .replacement, !draft.hasGuessed, let leaf = section.blocks.openLeaf else { return nil }
    let stepCount = draftCursor.stepCount
    let newTail = draftCursor.advance(inOpenLeaf: leaf, writer: &draft).tail
    guard !draft.hasGuessed else { return nil }
    if let old = tail.longLine {
      guard let added = newTail.longLine?.text(after: old) else { return nil }
      draft.extendLongLine(by: added)
    } else if let line = newTail.longLine {
      draft.start(longLine: line)
    }
    work += draftCursor.stepCount - stepCount
    let isSame = draftCursor.stepCount == stepCount && newTail.longLine == nil && newTail == tail
    tail = newTail
    draftVersion = .revision(section.revisions?.latest ?? 0)
    return isSame ? DraftChange.none : .grown
  }
}

/// What an update has done to a draft.
package enum DraftChange {
  case none
  /// It has written more, or has another tail.
  case grown
  /// What it wrote before is void. It has written again from where the sealed text ends.
  case restarted
}

/// What a renderer does about sealed text that may still turn out differently.
package enum SealingPolicy {
  /// It waits until a list is known to be tight or loose, and until a `[label]` can get no definition.
  case waiting
  /// It writes such text as it stands.
  case eager
  /// It writes such text, and goes back when a block turns out to be of another kind.
  case rewriting
}

extension BlockCursor.Stop {
  fileprivate var tail: DraftTail {
    if case .tail(let tail) = self { tail } else { .none }
  }
}
