import TestSupport

@testable import StreamMarkdown

/// Feeds a stream piece by piece, and checks the promises after each piece.
struct Replay {
  private(set) var stream: MarkdownStream
  private(set) var faults: [String] = []
  private var received = 0
  /// Every block as a caller sees it who only follows the change lists.
  private var mirror: [[Int]: Block] = [:]
  private var seenRevisions: [Block.ID: [Int: Block]] = [:]

  init(
    _ pieces: [[UInt8]], dialect: Dialect, definitions: MarkdownStream.DefinitionScope = .wholeDocument,
    checkpointInterval: Int = 1024
  ) {
    stream = MarkdownStream(dialect: dialect, definitions: definitions)
    stream.parser.splitter.checkpointInterval = checkpointInterval
    for piece in pieces where faults.isEmpty {
      received += piece.count
      step { $0.append(piece) }
    }
    step { $0.finish() }
    expect(stream.safePrefix == received, "the safe prefix stops short of the end")
    expect(Self.all(in: stream.blocks).allSatisfy(\.block.isSealed), "a block is left open")
  }

  private mutating func step(_ action: (inout MarkdownStream) -> MarkdownStream.Update) {
    let before = stream
    let changes = action(&stream).changes
    expect((before.safePrefix...received).contains(stream.safePrefix), "the safe prefix went back or ran ahead")
    let revised = Set(changes.filter { $0.kind == .revised }.map(\.id))
    for (path, old) in Self.all(in: before.blocks) {
      checkStable(old, stream.blocks.block(at: path), isRevised: revised.contains(old.id), safe: before.safePrefix)
    }
    let blocks = Self.all(in: stream.blocks)
    expect(Set(blocks.map(\.block.id)).count == blocks.count, "two blocks share an id")
    for (_, block) in blocks { checkShape(block) }
    checkChanges(changes, against: blocks)
  }

  private mutating func checkStable(_ old: Block, _ new: Block?, isRevised: Bool, safe: Int) {
    if old.range.upperBound < safe, old.children.isEmpty, !old.kind.isQuote, !old.kind.isItem {
      // A code block stays open for more lines, but those that it has are sealed.
      let holdsLines = if case .code = old.kind { true } else { old.kind == .html }
      let isFinal = holdsLines ? old.lines.sealedEndIndex == old.lines.endIndex : old.isSealed
      expect(isFinal, "text before the safe prefix is open: \(old)")
    }
    if old.range.lowerBound < safe { expect(new?.id == old.id, "a block before the safe prefix is gone: \(old)") }
    guard let new, new.id == old.id else { return expect(!old.isSealed, "a sealed block is gone: \(old)") }
    if old.isSealed {
      expect(isRevised != (new == old), "a sealed block changed unannounced, or was not revised: \(old)")
    }
    expect(new.lines.starts(with: old.lines.prefix(old.lines.sealedEndIndex)), "a sealed line changed")
    expect(isRevised || new.inlines.starts(with: old.inlines.prefix(old.inlines.sealedEndIndex)), "an inline changed")
    if case .list(let was) = old.kind, case .list(let now) = new.kind {
      expect(was.isTight == now.isTight || (was.isTight && isRevised), "a list turned tight, or loose unannounced")
    }
  }

  private mutating func checkShape(_ block: Block) {
    var end = block.range.lowerBound
    for child in block.children {
      expect(child.range.lowerBound >= end, "ranges overlap in \(block)")
      end = child.range.upperBound
    }
    expect(end <= block.range.upperBound && block.range.upperBound <= received, "a range runs over in \(block)")
    let count = block.inlines.reduce(0) { $0 + $1.rangeCount }
    expect(count == block.text.ranges.count, "\(block.text.ranges.count) ranges for \(count) inlines in \(block)")
    let earlier = seenRevisions[block.id, default: [:]].updateValue(block, forKey: block.revision)
    expect(earlier == nil || earlier == block, "one revision names two versions of \(block)")
  }

  private mutating func checkChanges(_ changes: [MarkdownStream.Change], against blocks: [(path: [Int], block: Block)])
  {
    for change in changes {
      switch change.kind {
      case .removed: mirror = mirror.filter { !$0.key.starts(with: change.path) }
      case .inserted: for (path, block) in blocks where path.starts(with: change.path) { mirror[path] = block }
      case .changed, .revised: mirror[change.path] = stream.blocks.block(at: change.path)
      case .sealed: expect(mirror[change.path]?.isSealed == true, "an open block is called sealed")
      }
    }
    expect(mirror == Dictionary(uniqueKeysWithValues: blocks), "the changes miss something: \(changes)")
  }

  private mutating func expect(_ holds: Bool, _ fault: @autoclosure () -> String) {
    if !holds { faults.append("after \(received) bytes, \(fault())") }
  }

  private static func all(in blocks: SharedList<Block>, under path: [Int] = []) -> [(path: [Int], block: Block)] {
    blocks.indices.flatMap { [(path + [$0], blocks[$0])] + all(in: blocks[$0].children, under: path + [$0]) }
  }
}
