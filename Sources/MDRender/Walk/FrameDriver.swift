import MDBytes
import StreamMarkdown

/// Takes a writer through the versions of a section, at the cost of what has changed. Every renderer runs on it.
///
/// `writer` gets what is sealed, once. `draft` is a copy of it that runs ahead through the preview and leaves open
/// whatever the text ends in. The stream's revisions say how little will do: the draft takes the growth as it is, or
/// walks on within the open leaf, or starts again as a new copy.
package struct FrameDriver<Writer: BlockWriter>: Sendable {
  package var writer: Writer
  package var draft: Writer
  /// What the draft ends in.
  package private(set) var tail = DraftTail.none
  /// How many blocks, inlines and lines it has walked past: a measure of work that does not depend on a clock.
  package private(set) var work = 0

  /// The one top-level block to write, or nil for a whole section with its frame.
  private let blockIndex: Int?
  /// Nil until the section has been opened.
  private var cursor: BlockCursor?
  private var draftCursor = BlockCursor(from: 0)
  /// The section in hand.
  private var sectionID: Section.ID?
  /// The commit that `writer` has caught up with.
  private var sealedRevision: Int?
  /// Its blocks, if `writer` may have to go back. Otherwise none are kept, so that the stream can change them in place.
  private var sealedBlocks = SharedList<Block>()
  /// The revision that the draft shows, and how much of the growth that includes.
  private var draftRevision: Int?
  private var draftGrowthCount = 0
  /// What the draft shows instead, if that comes from no stream.
  private var draftSection: Section?
  /// The states before the opened blocks whose start may have to be rewritten, outermost first.
  private var marks: [(cursor: BlockCursor, writer: Writer)] = []

  package init(writer: Writer, blockIndex: Int? = nil) {
    self.writer = writer
    self.blockIndex = blockIndex
    draft = writer
  }

  /// The first top-level block that `writer` has not finished.
  package var blockCount: Int? { cursor?.path[0] }

  /// Writes what has been sealed since the last call. Returns whether that was all, so that another section may follow.
  package mutating func writeSealed(of section: Section, policy: SealingPolicy) -> Bool {
    !hasWrittenSealed(of: section) && writeNewlySealed(of: section, policy: policy)
  }

  /// Whether the section is the open one, and has sealed nothing since the last call.
  @inline(__always) func hasWrittenSealed(of section: Section) -> Bool {
    !section.isComplete && section.isStreamed && section.revisions.commit == sealedRevision
  }

  @inline(__always) func hasWrittenSealed(before frame: GrowthFrame) -> Bool {
    frame.sectionID == sectionID && frame.growth.revisions.commit == sealedRevision
  }

  @inline(never) private mutating func writeNewlySealed(of section: Section, policy: SealingPolicy) -> Bool {
    sectionID = section.id
    if policy == .rewriting { rewindToChangedBlock(in: section) }
    sealedRevision = section.isStreamed ? section.revisions.commit : nil
    if cursor == nil {
      let hasSealedText = section.outline.sealedEndIndex > 0 || section.outline.first?.hasSealedContent == true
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
    if section.isStreamed, let seen = draftRevision, seen >= section.revisions.rewrite {
      guard holdsOpenLeaf(of: section) else { return .none }
      if let change = section.withGrowth({ take($0) }) ?? continueDraft(in: section) { return change }
    }
    guard draftSection?.isSame(as: section) != true else { return .none }
    restartDraft(in: section)
    return .restarted
  }

  /// Gives the draft what has grown. Nil if that is not all that it needs.
  @inline(__always) mutating func take(_ frame: GrowthFrame) -> DraftChange? {
    hasWrittenSealed(before: frame) ? take(frame.growth) : nil
  }

  /// Whether the draft lacks some of this growth of its section, and nothing else.
  package func lacksOnly(_ growth: Growth) -> Bool {
    guard growth.revisions.commit == sealedRevision, let seen = draftRevision else { return false }
    return (growth.revisions.reshape..<growth.revisions.latest).contains(seen)
  }

  /// Makes the next update start the draft again.
  package mutating func discardDraft() {
    draftRevision = nil
    draftSection = nil
  }

  private func open(_ section: Section, with writer: inout Writer) -> BlockCursor {
    if let blockIndex { return BlockCursor(from: blockIndex, upTo: blockIndex + 1) }
    writer.open(section)
    return BlockCursor(from: section.outline.startIndex)
  }

  private mutating func endSection() -> Bool {
    cursor = nil
    sealedRevision = nil
    sealedBlocks = SharedList()
    discardDraft()
    marks = []
    return true
  }

  /// Returns whether it has passed all the blocks.
  private mutating func advance(in section: Section, policy: SealingPolicy) -> Bool {
    guard var moving = cursor.take() else { return false }
    let stepCount = moving.stepCount
    let reach = BlockCursor.Reach.sealed(waitsForDefinitions: policy == .waiting && section.mayRevise)
    var stop = moving.advance(in: section.outline, reach: reach, writer: &writer)
    while case .rewritableBlock = stop, policy == .rewriting {
      marks.removeAll { $0.cursor.path.count >= moving.path.count }
      marks.append((moving, writer))
      moving.entersRewritableBlock = true
      stop = moving.advance(in: section.outline, reach: reach, writer: &writer)
    }
    work += moving.stepCount - stepCount
    cursor = moving
    if !marks.isEmpty { sealedBlocks = section.outline }
    return if case .end = stop { true } else { false }
  }

  private mutating func rewindToChangedBlock(in section: Section) {
    guard !marks.isEmpty, let path = cursor?.path,
      let depth = cursor?.depthOfChangedKind(from: sealedBlocks, to: section.outline),
      let position = marks.lastIndex(where: { path.prefix(depth + 1).starts(with: $0.cursor.path) })
    else { return }
    cursor = marks[position].cursor
    writer = marks[position].writer
    marks.removeSubrange(position...)
  }

  @inline(never) private mutating func restartDraft(in section: Section) {
    draft = writer
    tail = .none
    draftRevision = nil
    draftSection = section.isStreamed ? nil : section
    if section.isStreamed { noteDraft(of: section) }
    guard !section.isEmpty else { return }
    draftCursor = cursor ?? open(section, with: &draft)
    let stepCount = draftCursor.stepCount
    tail = draftCursor.advance(in: section.blocks, reach: .draft, writer: &draft).tail
    work += draftCursor.stepCount - stepCount
  }

  @inline(__always) private mutating func noteDraft(of section: Section) {
    draftRevision = section.revisions.latest
    draftGrowthCount = section.growthCount
  }

  @inline(__always) private func holdsOpenLeaf(of section: Section) -> Bool {
    blockIndex == nil || blockIndex == section.outline.endIndex - 1
  }

  /// Passes on what has grown, with no look at the tree. Nil if the draft has missed more, or cannot grow.
  package mutating func take(_ growth: Growth) -> DraftChange? {
    guard let seen = draftRevision, seen >= growth.revisions.reshape else { return nil }
    guard seen < growth.revisions.latest else { return DraftChange.none }
    let added = growth.text.part(draftGrowthCount...)
    switch tail {
    case .text: draft.write(text: added)
    case .line: draft.write(openLine: added)
    case .none, .inline, .replacement: return nil
    }
    draftCursor.pass(byteCount: added.count)
    draftRevision = draft.hasGuessed ? nil : growth.revisions.latest
    draftGrowthCount = growth.text.count
    return draftRevision == nil ? nil : .grown
  }

  /// Passes on what the open leaf has gained. Nil if the draft cannot go on.
  @inline(never) private mutating func continueDraft(in section: Section) -> DraftChange? {
    guard tail != .replacement, !draft.hasGuessed, let leaf = section.blocks.openLeaf else { return nil }
    let stepCount = draftCursor.stepCount
    let newTail = draftCursor.advance(inOpenLeaf: leaf, writer: &draft).tail
    work += draftCursor.stepCount - stepCount
    guard !draft.hasGuessed else { return nil }
    noteDraft(of: section)
    let isSame = draftCursor.stepCount == stepCount && newTail == tail
    tail = newTail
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
