import MDBytes
import StreamMarkdown

/// A place in a growing tree. Moving it on costs only what it passes, so nothing is written twice.
struct BlockCursor: Sendable {
  /// How far a cursor goes.
  enum Reach: Equatable {
    /// What is sealed. It stops before an open block whose start the writer may have to rewrite.
    case sealed(waitsForDefinitions: Bool)
    /// Everything but the ``DraftTail``. What the text ends in stays open.
    case draft
  }

  /// Why it went no further.
  enum Stop {
    case end
    case unsealed
    case rewritableBlock
    /// The end of a draft.
    case tail(DraftTail)
  }

  /// The next index at each depth: of the top-level blocks, then within each block and span that has been opened.
  private(set) var path: [Int]
  /// How many bytes have been written of the text or the line that it stands at.
  private(set) var textOffset = 0
  /// Lets it into the block before which it has stopped.
  var entersRewritableBlock = false
  /// How many steps it has taken.
  private(set) var stepCount = 0
  /// The depth of the content of the block that it entered last.
  private var leafDepth = 0
  /// Where it stands in a long paragraph whose inlines a definition may yet renumber.
  private var sourceOffset: Int?
  private let end: Int?

  /// For the top-level blocks from `start`, up to `end` if one is given.
  init(from start: Int, upTo end: Int? = nil) {
    path = [start]
    self.end = end
  }

  mutating func advance(in blocks: SharedList<Block>, reach: Reach, writer: inout some BlockWriter) -> Stop {
    walk(blocks, upTo: end ?? blocks.endIndex, depth: 0, reach: reach, isAtEnd: true, writer: &writer)
  }

  /// Carries a draft on within the leaf that it has stopped in, which has only grown since.
  mutating func advance(inOpenLeaf leaf: Block, writer: inout some BlockWriter) -> Stop {
    walkContent(ofLeaf: leaf, isWhole: false, reach: .draft, writer: &writer)
  }

  /// Takes note of bytes that the writer was given for the text or the line that it has stopped at.
  mutating func pass(byteCount: Int) {
    textOffset += byteCount
  }

  /// The depth of the outermost opened block that has turned into another kind, as a list does when it turns loose.
  func depthOfChangedKind(from old: SharedList<Block>, to new: SharedList<Block>, depth: Int = 0) -> Int? {
    guard path.count > depth + 1 else { return nil }
    guard let before = old.element(at: path[depth]), let after = new.element(at: path[depth]), before.kind == after.kind
    else { return depth }
    return depthOfChangedKind(from: before.children, to: after.children, depth: depth + 1)
  }

  /// - Parameter isAtEnd: Whether nothing follows these blocks.
  private mutating func walk(
    _ blocks: SharedList<Block>, upTo end: Int, depth: Int, reach: Reach, isAtEnd: Bool, writer: inout some BlockWriter
  ) -> Stop {
    while path[depth] < end {
      let block = blocks[path[depth]]
      if case .sealed(waitsForDefinitions: true) = reach, block.hasUnresolvedReference { return .unsealed }
      var holdsEndOfText: Bool { isAtEnd && blocks.isGrowing(at: path[depth], end: end) }
      let isWhole = block.isSealed || (reach == .draft && !holdsEndOfText)
      let isOpened = path.count > depth + 1
      if !isOpened, writer.replaces(block) {
        guard isWhole || reach == .draft else { return .unsealed }
        writer.writeReplacement(of: block)
        guard isWhole else { return .tail(.replacement) }
      } else {
        if !isOpened, let stop = open(block, isWhole: isWhole, reach: reach, writer: &writer) { return stop }
        let stop = walkContent(of: block, isWhole: isWhole, depth: depth + 1, reach: reach, writer: &writer)
        guard case .end = stop else { return stop }
        guard isWhole else { return reach == .draft ? .tail(.none) : .unsealed }
        writer.close(block)
        path.removeLast()
      }
      path[depth] += 1
      stepCount += 1
    }
    return .end
  }

  private mutating func open(_ block: Block, isWhole: Bool, reach: Reach, writer: inout some BlockWriter) -> Stop? {
    if !isWhole, reach != .draft {
      guard block.hasSealedContent else { return .unsealed }
      guard entersRewritableBlock || !writer.mayRewrite(startOf: block) else { return .rewritableBlock }
    }
    entersRewritableBlock = false
    writer.open(block)
    path.append(0)
    stepCount += 1
    return nil
  }

  @inline(__always) private mutating func walkContent(
    of block: Block, isWhole: Bool, depth: Int, reach: Reach, writer: inout some BlockWriter
  ) -> Stop {
    let children = block.children
    guard !children.isEmpty else {
      leafDepth = depth
      return walkContent(ofLeaf: block, isWhole: isWhole, reach: reach, writer: &writer)
    }
    return walk(children, upTo: children.endIndex, depth: depth, reach: reach, isAtEnd: !isWhole, writer: &writer)
  }

  private mutating func walkContent(ofLeaf block: Block, isWhole: Bool, reach: Reach, writer: inout some BlockWriter)
    -> Stop
  {
    let depth = leafDepth
    guard !block.inlines.isEmpty else { return walk(block.lines, isWhole: isWhole, reach: reach, writer: &writer) }
    let takesOpenPart = isWhole || reach == .draft
    if let offset = sourceOffset.take(), block.isSealed { path[depth] = block.text.indexOfInline(at: offset) }
    let end = takesOpenPart ? block.inlines.endIndex : block.inlines.sealedEndIndex
    let isGrowing = takesOpenPart && !isWhole
    let stop = walk({ block.inlines[$0] }, upTo: end, depth: depth, isGrowing: isGrowing, writer: &writer)
    if !takesOpenPart, block.hasUnresolvedReference { sourceOffset = block.text.sealedSourceEnd }
    return stop
  }

  private mutating func walk(_ lines: SharedList<CodeLine>, isWhole: Bool, reach: Reach, writer: inout some BlockWriter)
    -> Stop
  {
    let depth = leafDepth
    // Indented code has several open lines if the unfinished one follows blank ones.
    let draftEnd = max(lines.sealedEndIndex, lines.endIndex - 1)
    let end = isWhole ? lines.endIndex : reach == .draft ? draftEnd : lines.sealedEndIndex
    while path[depth] < end {
      writer.write(line: lines[path[depth]])
      path[depth] += 1
      stepCount += 1
    }
    guard reach == .draft, let line = lines.element(at: path[depth]) else { return .end }
    line.forEachPiece(from: textOffset) { writer.write(openLine: $0) }
    textOffset = line.count
    stepCount += 1
    return .tail(.line)
  }

  /// - Parameter isGrowing: Whether the last of the inlines may have more added to it.
  private mutating func walk(
    _ inlineAt: (Int) -> Inline, upTo end: Int, depth: Int, isGrowing: Bool, writer: inout some BlockWriter
  ) -> Stop {
    while path[depth] < end {
      let inline = inlineAt(path[depth])
      let isLast = isGrowing && path[depth] == end - 1
      let isOpened = path.count > depth + 1
      if case .text(let text) = inline, isLast || textOffset > 0 {
        write(restOf: text, with: &writer)
        if isLast { return .tail(.text) }
        textOffset = 0
      } else if isOpened || (isLast && inline.isExtensible) {
        if !isOpened {
          writer.open(span: inline)
          path.append(0)
        }
        let children = inline.children
        let stop = walk({ children[$0] }, upTo: children.count, depth: depth + 1, isGrowing: isLast, writer: &writer)
        if isLast { return stop }
        writer.closeSpan()
        path.removeLast()
      } else if isLast {
        return .tail(.inline(inline))
      } else {
        writer.write(inline)
      }
      path[depth] += 1
      stepCount += 1
    }
    return .end
  }

  private mutating func write(restOf text: String, with writer: inout some BlockWriter) {
    guard textOffset < text.utf8.count else { return }
    text.withBytes { writer.write(text: $0.part(textOffset...)) }
    textOffset = text.utf8.count
    stepCount += 1
  }
}

extension Block {
  /// If not, the block may be only a preview.
  var hasSealedContent: Bool {
    let sealedCount = children.sealedEndIndex + inlines.sealedEndIndex + lines.sealedEndIndex
    return sealedCount > 0 || children.first?.hasSealedContent == true
  }
}

extension SharedList<Block> {
  /// Whether the text ends in this block: it is the last, but for the empty cells that pad a short row.
  fileprivate func isGrowing(at index: Int, end: Int) -> Bool {
    (index + 1..<end).allSatisfy { self[$0].kind.isCell && self[$0].range.isEmpty }
  }
}

extension InlineContent {
  fileprivate var sealedSourceEnd: Int? { ranges.element(at: ranges.sealedEndIndex - 1)?.upperBound }

  /// The first inline that starts at or after a source offset.
  fileprivate func indexOfInline(at offset: Int) -> Int {
    var rangeIndex = 0
    let found = inlines.firstIndex { inline in
      defer { rangeIndex += inline.rangeCount }
      return ranges.element(at: rangeIndex)?.lowerBound ?? offset >= offset
    }
    return found ?? inlines.endIndex
  }
}
