/// Works out the changes between two versions of a tree, without visiting what was sealed in the older one.
struct ChangeList {
  private(set) var changes: [MarkdownStream.Change] = []
  private var path: [Int] = []

  mutating func addRevisions(at leaves: [[Int]], in old: SharedList<Block>) {
    var seen: Set<Block.ID> = []
    for leaf in leaves {
      for index in leaf {
        path.append(index)
        guard let block = old.block(at: path), block.isSealed || block.inlines.sealedEndIndex > 0 else { continue }
        if seen.insert(block.id).inserted { add(.revised, block) }
      }
      path = []
    }
  }

  mutating func compare(_ old: SharedList<Block>, with new: SharedList<Block>) {
    for index in old.sealedEndIndex..<max(old.endIndex, new.endIndex) {
      path.append(index)
      compare(old.element(at: index), with: new.element(at: index))
      path.removeLast()
    }
  }

  private mutating func compare(_ old: Block?, with new: Block?) {
    if let old, let new, old.id == new.id {
      guard old.revision != new.revision else { return }
      add(.changed, new, firstChangedIndex: old.children.sealedCount + old.inlines.sealedCount + old.lines.sealedCount)
      if case .list(let was) = old.kind, case .list(let now) = new.kind, was.isTight, !now.isTight {
        add(.revised, new)
      }
      if new.isSealed { add(.sealed, new) }
      compare(old.children, with: new.children)
      return
    }
    if let old { add(.removed, old) }
    guard let new else { return }
    add(.inserted, new)
    if new.isSealed { add(.sealed, new) }
  }

  private mutating func add(_ kind: MarkdownStream.Change.Kind, _ block: Block, firstChangedIndex: Int = 0) {
    changes.append(MarkdownStream.Change(kind: kind, id: block.id, path: path, firstChangedIndex: firstChangedIndex))
  }
}
