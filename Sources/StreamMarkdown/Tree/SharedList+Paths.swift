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

}

extension Block {
  /// Whether a definition could still change it, or a block within it.
  package var awaitsDefinition: Bool { hasUnresolvedReference || children.contains { $0.awaitsDefinition } }

  /// With an empty path, the block itself.
  package func descendant(at path: ArraySlice<Int>) -> Block? { path.isEmpty ? self : children.block(at: path) }

  /// Changes the descendant at `path`, and gives it and its ancestors a new revision.
  mutating func update(at path: ArraySlice<Int>, revision: Int, _ body: (inout Fields) -> Void) {
    fields.revision = revision
    guard let index = path.first else { return body(&fields) }
    fields.children.change(at: index) { $0.update(at: path.dropFirst(), revision: revision, body) }
  }
}
