import MDBytes
import StreamMarkdown

/// What has been sent of one section, until all of it is sealed.
struct SectionPatches: Sendable {
  /// What the sections of one answer share.
  struct Output: Sendable {
    let options: Boxed<HTMLOptions>
    var entries = ByteBuffer()
    var nextID = 0
    /// The entries that were looked at, and the bytes of HTML that were written for them.
    var work = 0
    /// How many more bytes of text may be sent again for late definitions. Text that arrives adds to it.
    var credit = 64 << 10
  }

  /// Among the sections.
  let index: Int
  /// The index in the frame of its first entry, and how many it has.
  private(set) var base: Int
  private(set) var count = 0
  /// The id of each entry that was sent as sealed.
  private(set) var sealedIDs = RisingIDs()
  /// The entries after those.
  private var open: [OpenPatch] = []
  /// A block that the preview drops and brings back keeps its id.
  private var openIDs: [Block.ID?: Int] = [:]
  private var revisionCount = 0
  /// The sealed blocks that late definitions have changed since they were sent.
  private var outdated: [Int: Block] = [:]

  init(index: Int, base: Int) {
    self.index = index
    self.base = base
  }

  /// Moves its entries, none of which is sealed, since the section before it has more or fewer.
  mutating func move(by shift: Int) {
    guard shift != 0 else { return }
    base += shift
    open = []
  }

  /// Gives the last entry what has grown. Returns false if that is not all that is due.
  @inline(__always) mutating func take(_ frame: GrowthFrame, output: inout Output) -> Bool {
    guard !open.isEmpty, outdated.isEmpty, !open.indices.contains(where: { open[$0].isOutdated }) else { return false }
    return open[open.count - 1].take(frame, at: base + count - 1, output: &output)
  }

  /// - Parameter isPlaceFixed: Whether the sections before it will keep their numbers of entries.
  mutating func update(to section: Section, isPlaceFixed: Bool, output: inout Output) {
    let isOneEntry = section.isOneEntry
    count = section.entryCount
    if section.revisionCount != revisionCount { noteRevisions(of: section) }
    if !outdated.isEmpty { resendOutdated(of: section, output: &output) }
    if open.count > count - sealedIDs.count { open.removeLast(open.count - (count - sealedIDs.count)) }
    for position in sealedIDs.count..<count {
      let block = isOneEntry ? nil : section.outline[position]
      let isSealed = isPlaceFixed && (block?.isSealed ?? section.isComplete)
      let slot = position - sealedIDs.count
      if slot == open.count {
        open.append(patch(for: block, at: position, output: &output))
      } else if open[slot].blockID != block?.id {
        if let block { handOnID(of: open[slot].blockID, to: block.id, in: section) }
        open[slot] = patch(for: block, at: position, output: &output)
      } else if open[slot].isOutdated, isSealed || output.spend(on: section.size(ofEntry: position)) {
        open[slot] = patch(for: block, at: position, output: &output)
      }
      open[slot].update(to: section, at: base + position, isSealed: isSealed, output: &output)
      guard isSealed else { continue }
      sealedIDs.append(open.removeFirst().id)
      openIDs[block?.id] = nil
    }
  }

  private mutating func patch(for block: Block?, at position: Int, output: inout Output) -> OpenPatch {
    let id = openIDs[block?.id] ?? output.nextID
    if id == output.nextID { output.nextID += 1 }
    openIDs[block?.id] = id
    return OpenPatch(id: id, block: block.map { (position, $0.id) }, options: output.options)
  }

  /// When a block has become part of the one before it, as a line of code may, its entry goes on with the next.
  private mutating func handOnID(of old: Block.ID?, to new: Block.ID, in section: Section) {
    let isGone = !(sealedIDs.count..<count).contains { section.outline[$0].id == old }
    if isGone, openIDs[new] == nil { openIDs[new] = openIDs.removeValue(forKey: old) }
  }

  private mutating func noteRevisions(of section: Section) {
    for (path, top) in section.lateDefinitions.revisedLeaves.dropFirst(revisionCount) {
      let position = section.isOneEntry ? 0 : path[0]
      let slot = position - sealedIDs.count
      if slot < 0 { outdated[position] = top } else if slot < open.count { open[slot].isOutdated = true }
    }
    revisionCount = section.revisionCount
  }

  /// A block goes whole, so a long one waits for credit, and then takes many definitions at once.
  private mutating func resendOutdated(of section: Section, output: inout Output) {
    guard section.isComplete || output.credit > 0 else { return }
    for (position, block) in outdated.sorted(by: { $0.key < $1.key }) {
      output.credit -= block.range.count
      var patch = OpenPatch(id: sealedIDs[position], block: (0, block.id), options: output.options)
      patch.update(to: Section(blocks: [block]), at: base + position, isSealed: true, output: &output)
    }
    outdated = [:]
  }
}

/// Numbers that mostly rise by one. Only the others take memory.
struct RisingIDs: Sendable {
  private(set) var count = 0
  private var jumps: [(index: Int, id: Int)] = []

  subscript(index: Int) -> Int {
    let jump = jumps[jumps.partitionPoint { $0.index <= index } - 1]
    return jump.id + index - jump.index
  }

  mutating func append(_ id: Int) {
    if jumps.last.map({ $0.id + count - $0.index }) != id { jumps.append((count, id)) }
    count += 1
  }
}

extension SectionPatches.Output {
  fileprivate mutating func spend(on size: Int) -> Bool {
    guard credit > 0 else { return false }
    credit -= size
    return true
  }
}

extension Section {
  var isOneEntry: Bool { !isAnswer || label != nil }

  /// In the source.
  fileprivate func size(ofEntry position: Int) -> Int { isOneEntry ? safePrefix : blocks[position].range.count }

  fileprivate var entryCount: Int {
    guard isOneEntry else { return outline.endIndex }
    // A panel keeps its place while it is empty.
    return isEmpty && role != .panel ? 0 : 1
  }
}
