extension SharedList<Block> {
  /// The leaf that the text ends in.
  package var openLeaf: Block? {
    var leaf = growingBlock
    while let block = leaf, case .children(let children) = block.content { leaf = children.growingBlock }
    return leaf
  }

  @inline(__always) private var growingBlock: Block? { indexOfGrowingBlock.map { self[$0] } }

  /// Changes ``openLeaf``, and gives it and its containers a new end and a new revision.
  mutating func growOpenLeaf(to end: Int, revision: Int, _ grow: (inout Block.Fields) -> Void) {
    guard let index = indexOfGrowingBlock else { return }
    change(at: index) { block in
      block.change(revision: revision) { fields in
        fields.range = fields.range.lowerBound..<end
        guard case .children = fields.content else { return grow(&fields) }
        fields.content.changeChildren { $0.growOpenLeaf(to: end, revision: revision, grow) }
      }
    }
    for padding in index + 1..<endIndex {
      change(at: padding) { $0.change(revision: revision) { $0.range = end..<end } }
    }
  }

  /// Whether these are the `old` blocks, with nothing but more inlines at the end of the open leaf.
  func extends(_ old: SharedList) -> Bool {
    guard let index = indexOfGrowingBlock, (sealedCount, endIndex) == (old.sealedCount, old.endIndex),
      index == old.indexOfGrowingBlock, (sealedCount..<index).allSatisfy({ self[$0].revision == old[$0].revision }),
      self[index].id == old[index].id, self[index].kind == old[index].kind
    else { return false }
    switch (self[index].content, old[index].content) {
    case (.children(let new), .children(let old)): return new.extends(old)
    case (.inlines(let new), .inlines(let old)):
      let start = old.inlines.sealedCount
      return new.inlines.sealedCount == start && new.inlines.extends(old.inlines, from: start)
    default: return false
    }
  }

  /// The last open block, but for the empty cells that pad a short row and stand at its end.
  @inline(__always) private var indexOfGrowingBlock: Int? {
    (sealedCount..<endIndex).reversed().first { !self[$0].range.isEmpty }
  }
}

/// Each takes the list out of its case and puts it back, so that the list has one owner and is not copied.
extension Block.Content {
  @inline(__always) fileprivate mutating func changeChildren(_ change: (inout SharedList<Block>) -> Void) {
    guard case .children(var children) = take() else { return }
    change(&children)
    self = .children(children)
  }

  @inline(__always) mutating func changeLines(_ change: (inout SharedList<CodeLine>) -> Void) {
    guard case .lines(var lines) = take() else { return }
    change(&lines)
    self = .lines(lines)
  }

  @inline(__always) mutating func changeInlines(_ change: (inout InlineContent) -> Void) {
    guard case .inlines(var content) = take() else { return }
    change(&content)
    self = .inlines(content)
  }

  @inline(__always) private mutating func take() -> Self {
    var content = Self.none
    swap(&content, &self)
    return content
  }
}
