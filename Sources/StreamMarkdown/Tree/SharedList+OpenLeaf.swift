extension SharedList<Block> {
  /// The block that the text ends in.
  package var openLeaf: Block? {
    guard let index = indexOfGrowingBlock else { return nil }
    let block = self[index]
    return block.children.isEmpty ? block : block.children.openLeaf
  }

  /// Changes ``openLeaf``, and gives it and its containers a new end and a new revision.
  mutating func growOpenLeaf(to end: Int, revision: Int, _ grow: (inout Block.Fields) -> Void) {
    guard let growing = indexOfGrowingBlock else { return }
    for index in growing..<endIndex {
      change(at: index) { $0.fields.grow(to: end, revision: revision, isPadding: index > growing, grow) }
    }
  }

  /// Whether these are the `old` blocks, with nothing but more inlines at the end of the open leaf.
  func extends(_ old: SharedList) -> Bool {
    guard let index = indexOfGrowingBlock, index == old.indexOfGrowingBlock else { return false }
    guard sealedCount == old.sealedCount, endIndex == old.endIndex else { return false }
    let keepsEarlierBlocks = (sealedCount..<index).allSatisfy { self[$0].revision == old[$0].revision }
    return keepsEarlierBlocks && self[index].fields.extends(old[index].fields)
  }

  /// The last open block, but for the empty cells that pad a short row and stand at its end.
  @inline(__always) private var indexOfGrowingBlock: Int? {
    (sealedCount..<endIndex).reversed().first { !self[$0].range.isEmpty }
  }
}

extension Block.Fields {
  fileprivate mutating func grow(to end: Int, revision: Int, isPadding: Bool, _ grow: (inout Self) -> Void) {
    self.revision = revision
    range = (isPadding ? end : range.lowerBound)..<end
    guard !isPadding else { return }
    if children.isEmpty { grow(&self) } else { children.growOpenLeaf(to: end, revision: revision, grow) }
  }

  fileprivate func extends(_ old: Self) -> Bool {
    guard id == old.id, kind == old.kind, lines.isEmpty, old.lines.isEmpty else { return false }
    return children.isEmpty && old.children.isEmpty ? text.extends(old.text) : children.extends(old.children)
  }
}
