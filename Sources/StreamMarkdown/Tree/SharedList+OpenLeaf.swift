extension SharedList<Block> {
  /// The block that the text ends in.
  package var openLeaf: Block? {
    var leaf = growing?.block
    while let child = leaf?.fields.children.growing?.block { leaf = child }
    return leaf
  }

  /// Changes ``openLeaf``, and gives it and its containers a new end and a new revision.
  mutating func growOpenLeaf(to end: Int, revision: Int, _ grow: (inout Block.Fields) -> Void) {
    guard let first = growing?.index else { return }
    for index in first..<endIndex {
      change(at: index) { $0.fields.grow(to: end, revision: revision, isPadding: index > first, grow) }
    }
  }

  /// Whether these are the `old` blocks, with nothing but more inlines at the end of the open leaf.
  func extends(_ old: SharedList) -> Bool {
    guard sealedCount == old.sealedCount, endIndex == old.endIndex else { return false }
    guard let (index, new) = growing, let (oldIndex, was) = old.growing, index == oldIndex else { return false }
    guard (sealedCount..<index).allSatisfy({ self[$0].revision == old[$0].revision }) else { return false }
    guard new.id == was.id, new.kind == was.kind, new.lines.isEmpty, was.lines.isEmpty else { return false }
    let isLeaf = new.children.isEmpty && was.children.isEmpty
    return isLeaf ? new.inlines.extends(was.inlines) : new.children.extends(was.children)
  }

  /// The last open block, but for the empty cells that pad a short row and stand at its end.
  @inline(__always) private var growing: (index: Int, block: Block)? {
    for index in (sealedCount..<endIndex).reversed() {
      let block = self[index]
      if !block.range.isEmpty { return (index, block) }
    }
    return nil
  }
}

extension Block.Fields {
  fileprivate mutating func grow(to end: Int, revision: Int, isPadding: Bool, _ grow: (inout Self) -> Void) {
    self.revision = revision
    range = (isPadding ? end : range.lowerBound)..<end
    guard !isPadding else { return }
    if children.isEmpty { grow(&self) } else { children.growOpenLeaf(to: end, revision: revision, grow) }
  }
}
