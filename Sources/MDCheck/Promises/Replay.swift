import MDBytes
import StreamMarkdown

/// Feeds a stream, and after each delta verifies Stable and Safe prefix on the blocks themselves.
///
/// A delta costs only what was open. What is sealed is noted once, and compared at the end.
struct Replay {
  private(set) var fault: Fault?
  private(set) var frameCount = 0
  private(set) var retractionCount = 0

  private let countsRetractions: Bool
  private var stream: MarkdownStream
  private var sealed: [(path: [Int], block: Block)] = []
  private var revised: Set<Block.ID> = []

  init(dialect: Dialect, countsRetractions: Bool) {
    stream = MarkdownStream(dialect: dialect)
    self.countsRetractions = countsRetractions
  }

  mutating func append(_ piece: ArraySlice<UInt8>) {
    step { $0.append(piece) }
  }

  mutating func finish(expecting whole: SharedList<Block>) {
    guard fault == nil else { return }
    step { $0.finish() }
    if stream.safePrefix != stream.receivedCount { fail(.safePrefix, "it stops short of the end") }
    for (path, block) in sealed where stream.blocks.block(at: path) != block && !revised.contains(block.id) {
      fail(.stable, "the sealed block at bytes \(block.range) changed unannounced")
    }
    guard stream.blocks != whole else { return }
    let trees = [stream.blocks, whole].map { $0.map(\.debugDescription).joined() }
    let (got, wanted) = Exactness.firstDifference(trees[0], trees[1]) ?? ("other ids or pieces", "its own")
    fail(.exact, "the tree has '\(got)' where the uncut one has '\(wanted)'")
  }

  private mutating func step(_ action: (inout MarkdownStream) -> MarkdownStream.Update) {
    let before = stream.blocks
    let safe = stream.safePrefix
    let revisionCount = stream.revisionCount
    let update = action(&stream)
    if !(safe...stream.receivedCount).contains(stream.safePrefix) {
      fail(.safePrefix, "it went from \(safe) to \(stream.safePrefix)")
    }
    if stream.revisionCount != revisionCount {
      revised.formUnion(update.changes.filter { $0.kind == .revised }.map(\.id))
    }
    compare(before, with: stream.blocks, at: [], safePrefix: safe)
    guard countsRetractions else { return }
    frameCount += 1
    if !stream.blocks.visibleText(since: before).starts(with: before.visibleText(since: before)) {
      retractionCount += 1
    }
  }

  private mutating func compare(_ old: SharedList<Block>, with new: SharedList<Block>, at path: [Int], safePrefix: Int)
  {
    guard new.sealedEndIndex >= old.sealedEndIndex else { return fail(.stable, "a sealed block is open again") }
    for index in old.sealedEndIndex..<new.sealedEndIndex { sealed.append((path + [index], new[index])) }
    for index in old.sealedEndIndex..<old.endIndex {
      let block = old[index]
      guard let next = new.element(at: index), next.id == block.id else {
        if block.range.lowerBound < safePrefix { fail(.safePrefix, "the block at bytes \(block.range) is gone") }
        continue
      }
      if block.range.upperBound < safePrefix, !block.inlines.isEmpty { fail(.safePrefix, "text before it is open") }
      let lines = block.lines
      if lines.sealedEndIndex > 0, next.lines.element(at: lines.sealedEndIndex - 1) != lines[lines.sealedEndIndex - 1] {
        fail(.stable, "a sealed line of code changed")
      }
      if !block.children.isEmpty {
        compare(block.children, with: next.children, at: path + [index], safePrefix: safePrefix)
      }
    }
  }

  private mutating func fail(_ promise: Fault.Promise, _ message: String) {
    fault = fault ?? Fault(promise, "after \(stream.receivedCount) bytes, \(message)")
  }
}

extension SharedList<Block> {
  /// What a reader sees of all that was not sealed in `old`, less white space, brackets and formulas.
  fileprivate func visibleText(since old: SharedList<Block>) -> [UInt8] {
    var text: [UInt8] = []
    for index in Swift.min(old.sealedEndIndex, endIndex)..<endIndex {
      let block = self[index]
      let earlier = old.element(at: index).flatMap { $0.id == block.id ? $0 : nil }
      text += block.children.visibleText(since: earlier?.children ?? SharedList())
      for inline in block.inlines.dropFirst(earlier?.inlines.sealedEndIndex ?? 0) { inline.addVisibleText(to: &text) }
      // Only the start of a line of code, since a very long one would cost its length on each frame.
      for line in block.lines.dropFirst(earlier?.lines.sealedEndIndex ?? 0) {
        text += line.start.utf8.prefix(256).filter { !$0.isWhitespace }
      }
    }
    return text
  }
}

extension Inline {
  fileprivate func addVisibleText(to text: inout [UInt8]) {
    if case .math = self { return }
    for child in children { child.addVisibleText(to: &text) }
    guard children.isEmpty else { return }
    text += plainText.utf8.filter { !$0.isWhitespace && $0 != "[" && $0 != "]" }
  }
}
