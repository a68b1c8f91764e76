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

  /// Changes the block at `path`, and gives it and its ancestors a new revision.
  mutating func update(at path: ArraySlice<Int>, revision: Int, _ body: (inout Block.Fields) -> Void) {
    change(at: path[path.startIndex]) { block in
      block.fields.revision = revision
      guard path.count > 1 else { return body(&block.fields) }
      block.fields.children.update(at: path.dropFirst(), revision: revision, body)
    }
  }
}
