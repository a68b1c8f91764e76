import MDBytes
import MDRender
import StreamMarkdown

/// Follows one growing text with the frame driver, and keeps its rows in a store.
///
/// Its rows are the sealed ones, then those that the draft has ended, then those that each frame writes anew.
struct TextRows: Sendable {
  /// Rows are let go for this many blocks at a time.
  private static let releasedBatchSize = 64

  private var count: Int
  /// Whether all of it is sealed, so that it must not be updated again.
  private(set) var isComplete = false
  /// Whether it has written enough blocks to let go of their rows. Each frame asks, and the driver is dear to read.
  private(set) var isDueForRelease = false

  private var driver: FrameDriver<RowWriter>
  private let options: Boxed<Presentation.Options>
  private var releasedBlockCount = 0
  /// How many of the sealed rows those have left.
  private var releasedCount = 0
  private var sealedCount = 0
  private var keptCount = 0
  private var revisionCount = 0
  /// Only memory, between frames.
  private var written: [Row] = []

  /// - Parameter count: How many rows an earlier text has left in its place.
  init(writer: RowWriter, options: Boxed<Presentation.Options>, replacing count: Int) {
    self.options = options
    self.count = count
    driver = FrameDriver(writer: writer)
  }

  var work: Int { driver.work }

  /// Returns how many rows it has now.
  ///
  /// - Parameter start: The index of its first row in the store.
  mutating func update(to section: Section, in store: inout RowStore, at start: Int) -> Int {
    let isTaken = !section.isComplete && section.withGrowth { take($0, in: &store, at: start) }
    if !isTaken { rewriteOpenRows(to: section, in: &store, at: start) }
    return count
  }

  /// Lets the last row grow in place. Returns false, changing nothing, if that is not all that is due.
  mutating func take(_ growth: Growth, in store: inout RowStore, at start: Int) -> Bool {
    guard driver.lacksOnly(growth), driver.draft.growsInCurrentRow(ending: driver.tail) else { return false }
    store.lengthen(rowAt: start + count - 1) {
      _ = driver.take(growth)
      return (driver.draft.current, driver.draft.rewrittenRow.take())
    }
    return true
  }

  /// Lets go of the rows of the blocks that it has written, but for those that a late definition may revise.
  ///
  /// - Returns: Those blocks, and how many rows it has now.
  mutating func release(_ section: Section, in store: inout RowStore, at start: Int) -> (WrittenBlocks, count: Int)? {
    guard let end = driver.blockCount else { return nil }
    let awaiting = section.outline[releasedBlockCount..<end].filter { $0.awaitsDefinition }.map { $0.range }
    releasedBlockCount = end
    isDueForRelease = false
    let rowEnd = rows(at: section.outline[end - 1].range.upperBound, in: store, from: start).lowerBound
    let removedCount = store.release(start + releasedCount..<rowEnd) { row in
      let position = awaiting.partitionPoint { $0.upperBound <= row.head.sourceOffset }
      return position < awaiting.count && awaiting[position].contains(row.head.sourceOffset)
    }
    releasedCount = rowEnd - start
    resize(by: -removedCount, at: 0)
    return (WrittenBlocks(sectionID: section.id, blockCount: end, keepsRevising: true), count)
  }

  /// Takes note of more or fewer sealed rows, from this one on.
  private mutating func resize(by growth: Int, at row: Int) {
    if row < releasedCount { releasedCount += growth }
    sealedCount += growth
    keptCount += growth
    count += growth
  }

  @inline(never) private mutating func rewriteOpenRows(to section: Section, in store: inout RowStore, at start: Int) {
    if section.isComplete { driver.writer.cutOffset = section.cutOffset }
    isComplete = driver.writeSealed(of: section, policy: .eager)
    isDueForRelease = driver.blockCount ?? 0 >= releasedBlockCount + Self.releasedBatchSize
    let oldSealedCount = sealedCount
    driver.writer.rows.move(to: &written)
    sealedCount += written.count
    let change = isComplete ? .restarted : driver.updateDraft(of: section)
    if change != .none {
      let first = change == .restarted ? oldSealedCount : keptCount
      keptCount = first + written.count
      if !isComplete { addDraftRows() }
      store.replace(start + first..<start + count, with: written)
      count = first + written.count
      written.empty()
    }
    if !driver.writer.endedCode.isEmpty { endCodeHeaders(in: &store, at: start) }
    if section.revisionCount > revisionCount { revise(section, in: &store, at: start) }
  }

  private mutating func addDraftRows() {
    let first = written.count
    if !driver.draft.rows.isEmpty {
      keptCount += driver.draft.rows.count
      driver.draft.rows.move(to: &written)
    }
    let tail = driver.tail
    driver.draft.addLastRows(ending: tail, to: &written)
    for index in first..<written.count { written[index].state = .growing }
  }

  /// The sealed rows of the block that starts here.
  private func rows(at sourceOffset: Int, in store: RowStore, from start: Int) -> Range<Int> {
    let sealed = start..<start + sealedCount
    let first = sealed.partitionPoint { store.rows[$0].head.sourceOffset < sourceOffset }
    return first..<sealed.partitionPoint { store.rows[$0].head.sourceOffset <= sourceOffset }
  }

  private mutating func endCodeHeaders(in store: inout RowStore, at start: Int) {
    for (sourceOffset, state) in driver.writer.endedCode.take() {
      let index = rows(at: sourceOffset, in: store, from: start).lowerBound
      var header = store.rows[index]
      header.state = state
      store.replace(index..<index + 1, with: [header])
    }
  }

  /// Writes again the leaves that late link definitions have changed.
  private mutating func revise(_ section: Section, in store: inout RowStore, at start: Int) {
    let revised = section.lateDefinitions.revisedLeaves[revisionCount...]
    let lastTops = Dictionary(revised.map { ($0.path[0], $0.top) }) { $1 }
    revisionCount = section.revisionCount
    for path in Set(revised.map { $0.path }).sorted(by: { $0.lexicographicallyPrecedes($1) }) {
      let top = section.blocks.element(at: path[0]) ?? lastTops[path[0]]
      let blocks = path.indices.compactMap { top?.descendant(at: path[1..<$0 + 1]) }
      guard let block = blocks.first(where: { $0.kind == .row || driver.writer.replaces($0) }) ?? blocks.last else {
        continue
      }
      let old = rows(at: block.range.lowerBound, in: store, from: start)
      guard !old.isEmpty else { continue }
      var writer = RowWriter(rewriting: store.rows[old.lowerBound], options: options)
      writer.cutOffset = section.cutOffset
      writer.write(whole: block)
      writer.rows[0].head.followsGap = store.rows[old.lowerBound].followsGap
      store.replace(old, with: writer.rows)
      resize(by: writer.rows.count - old.count, at: old.lowerBound - start)
    }
  }
}
