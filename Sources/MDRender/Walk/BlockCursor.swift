import StreamMarkdown

/// Writes one form of output. A writer is a value: a copy of it can write a preview and be thrown away.
protocol BlockWriter {
  mutating func open(_ section: Section)
  mutating func close(_ section: Section)
  mutating func open(_ block: Block)
  mutating func close(_ block: Block)
  mutating func write(_ inline: Inline)
  mutating func write(line: CodeLine)
  /// Whether the start of this open block cannot be written yet.
  func waits(at block: Block) -> Bool
  /// Whether the host renders this block, which is then written whole.
  func replaces(_ block: Block) -> Bool
  mutating func writeReplacement(of block: Block)
}

/// How far a cursor goes.
enum Reach {
  /// What can change no more.
  case safe
  /// What is sealed, though a definition may revise it or a list around it may turn loose.
  case sealed
  /// Everything, as if the text ended here.
  case preview
}

/// A place in a growing tree. Moving it on costs only what it passes, so nothing is written twice.
struct BlockCursor: Sendable {
  /// The next index at each depth: of the top-level blocks, then within each block that has been opened.
  private var next: [Int]
  private var openedKinds: [Block.Kind] = []

  init(at index: Int = 0) {
    next = [index]
  }

  /// The first top-level block that is not wholly written.
  var index: Int { next[0] }

  /// Returns whether all the blocks before `end` are written.
  @discardableResult
  mutating func advance(in section: Section, upTo end: Int? = nil, reach: Reach, writer: inout some BlockWriter) -> Bool
  {
    let waitsForDefinitions = reach == .safe && section.mayRevise
    return walk(section.blocks, end: end, depth: 0, rules: (reach, waitsForDefinitions), writer: &writer)
  }

  /// Whether a block that was opened has since turned into another kind.
  func isStale(in blocks: SharedList<Block>) -> Bool {
    var siblings = blocks
    for (index, kind) in zip(next, openedKinds) {
      guard let block = siblings.element(at: index), block.kind == kind else { return true }
      siblings = block.children
    }
    return false
  }

  private typealias Rules = (reach: Reach, waitsForDefinitions: Bool)

  private mutating func walk(
    _ blocks: SharedList<Block>, end: Int? = nil, depth: Int, rules: Rules, writer: inout some BlockWriter
  ) -> Bool {
    while next[depth] < end ?? blocks.endIndex {
      let block = blocks[next[depth]]
      if rules.waitsForDefinitions, block.hasUnresolvedReference { return false }
      let isWhole = block.isSealed || rules.reach == .preview
      if next.count == depth + 1, writer.replaces(block) {
        guard isWhole else { return false }
        writer.writeReplacement(of: block)
        next[depth] += 1
        continue
      }
      if next.count == depth + 1 {
        guard isWhole || (block.hasSealedContent && !(rules.reach == .safe && writer.waits(at: block))) else {
          return false
        }
        writer.open(block)
        next.append(0)
        openedKinds.append(block.kind)
      }
      guard walkContent(of: block, isWhole: isWhole, depth: depth + 1, rules: rules, writer: &writer), isWhole else {
        return false
      }
      writer.close(block)
      next.removeLast()
      openedKinds.removeLast()
      next[depth] += 1
    }
    return true
  }

  @inline(__always) private mutating func walkContent(
    of block: Block, isWhole: Bool, depth: Int, rules: Rules, writer: inout some BlockWriter
  ) -> Bool {
    switch block.content {
    case .children(let children):
      return walk(children, depth: depth, rules: rules, writer: &writer)
    case .inlines(let content):
      let inlines = content.inlines
      for index in take(upTo: isWhole ? inlines.endIndex : inlines.sealedEndIndex) { writer.write(inlines[index]) }
    case .lines(let lines):
      for index in take(upTo: isWhole ? lines.endIndex : lines.sealedEndIndex) { writer.write(line: lines[index]) }
    case .none: break
    }
    return true
  }

  private mutating func take(upTo end: Int) -> Range<Int> {
    let start = next[next.count - 1]
    next[next.count - 1] = max(start, end)
    return start..<max(start, end)
  }
}

extension Block {
  var isTooLongForHeading: Bool { range.count > 512 }

  /// If not, the block may be only a preview.
  var hasSealedContent: Bool {
    switch content {
    case .children(let children): children.sealedEndIndex > 0 || children.first?.hasSealedContent == true
    case .inlines(let content): content.inlines.sealedEndIndex > 0
    case .lines(let lines): lines.sealedEndIndex > 0
    case .none: false
    }
  }
}
