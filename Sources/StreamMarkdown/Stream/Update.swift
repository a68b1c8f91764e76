extension MarkdownStream {
  /// What one call did to ``MarkdownStream/blocks``.
  public struct Update: Sendable {
    let before: SharedList<Block>
    let after: SharedList<Block>
    /// The leaves that late definitions changed.
    let revisedPaths: [[Int]]

    /// The changes at every depth: revisions of sealed blocks first, then the rest, each parent before its children.
    ///
    /// - Complexity: O(what changed), on each access.
    public var changes: [Change] {
      var list = ChangeList()
      list.addRevisions(at: revisedPaths, in: before)
      list.compare(before, with: after)
      return list.changes
    }
  }

  /// One thing that happened to one block.
  public struct Change: Hashable, Sendable {
    /// What has happened to a block.
    @nonexhaustive
    public enum Kind: Hashable, Sendable {
      /// The block is new. Its descendants are not listed.
      case inserted
      /// The open block, or something in it, is different.
      case changed
      /// The block is finished. This follows its `inserted` or `changed`.
      case sealed
      /// What was sealed is different: a definition arrived for text in this block, or this list turned loose.
      case revised
      /// The block was only a preview, and is gone with its descendants.
      case removed
    }

    /// What has happened to it.
    public let kind: Kind
    /// The block's id.
    public let id: Block.ID
    /// The block's index in ``MarkdownStream/blocks``, then in the ``Block/children`` of each container on the way.
    public let path: [Int]
    /// For `changed`: the block's lines, inlines or children before this index are as they were, revisions aside.
    public let firstChangedIndex: Int
  }
}
