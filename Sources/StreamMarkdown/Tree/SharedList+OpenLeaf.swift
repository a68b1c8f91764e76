extension SharedList<Block> {
  /// The leaf that the text ends in.
  var openLeaf: Block? {
    guard let block = positionOfGrowingBlock.map({ open[$0] }) else { return nil }
    if case .children(let children) = block.content { return children.openLeaf } else { return block }
  }

  /// Changes ``openLeaf``, and gives it and its containers a new end and a new revision.
  mutating func growOpenLeaf(to end: Int, revision: Int, _ change: (inout Block.Fields) -> Void) {
    guard let position = positionOfGrowingBlock else { return }
    open.change(at: position) { block in
      block.change(revision: revision) { fields in
        fields.range = fields.range.lowerBound..<end
        guard fields.kind.holdsChildren else { return change(&fields) }
        fields.content.changeChildren { $0.growOpenLeaf(to: end, revision: revision, change) }
      }
    }
    for padding in position + 1..<open.endIndex {
      open.change(at: padding) { $0.change(revision: revision) { $0.range = end..<end } }
    }
  }

  /// The last open block, but for the empty cells that pad a short row and stand at its end.
  private var positionOfGrowingBlock: Int? {
    open.last?.range.isEmpty == false ? open.earlier.count : open.earlier.lastIndex { !$0.range.isEmpty }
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

  @inline(__always) private mutating func take() -> Self {
    var content = Self.none
    swap(&content, &self)
    return content
  }
}
