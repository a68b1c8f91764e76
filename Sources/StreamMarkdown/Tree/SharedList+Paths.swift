extension SharedList<Block> {
  /// The block that a ``MarkdownStream/Change/path`` leads to, if there is one.
  public func block(at path: some Sequence<Int>) -> Block? {
    var found: Block?
    for index in path {
      guard let block = (found?.children ?? self).element(at: index) else { return nil }
      found = block
    }
    return found
  }

  /// Changes the block at `path` and gives it and its ancestors a new revision, unless `change` returns false.
  mutating func update(at path: ArraySlice<Int>, revision: Int, _ change: (inout Block.Fields) -> Bool) -> Bool {
    guard let index = path.first, var fields = element(at: index)?.fields else { return false }
    if path.count > 1, case .children(var children) = fields.content {
      guard children.update(at: path.dropFirst(), revision: revision, change) else { return false }
      fields.content = .children(children)
    } else {
      guard change(&fields) else { return false }
    }
    self.change(at: index) { $0 = Block(fields, revision: revision) }
    return true
  }
}
