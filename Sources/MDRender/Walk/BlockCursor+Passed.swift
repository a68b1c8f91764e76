import MDBytes
import StreamMarkdown

/// Whether what a cursor has passed in one version of a tree still stands in a later one.
extension BlockCursor {
  /// For a draft, which started where the sealed part ends. It costs the open blocks and inlines, not their text.
  func hasPassedTheSame(in old: SharedList<Block>, and new: SharedList<Block>, writer: some BlockWriter, depth: Int = 0)
    -> Bool
  {
    let index = path[depth]
    for passed in min(max(old.sealedEndIndex, depth == 0 ? start : 0), index)..<index {
      guard passed < new.endIndex, old[passed].isSameVersion(as: new[passed]) else { return false }
    }
    guard path.count > depth + 1 else { return true }
    guard index < new.endIndex else { return false }
    let before = old[index]
    let after = new[index]
    if before.isSameVersion(as: after) { return true }
    guard before.id == after.id, before.kind == after.kind, writer.opensAlike(before, after) else { return false }
    switch after.content {
    case .children(let children):
      return hasPassedTheSame(in: before.children, and: children, writer: writer, depth: depth + 1)
    case .inlines(let content):
      let inlines = before.inlines
      return hasPassedTheSame(in: inlines, and: content.inlines, from: inlines.sealedEndIndex, depth: depth + 1)
    case .lines, .none: return true
    }
  }

  /// The depth of the outermost opened block that has turned into another kind, as a list does when it turns loose.
  func depthOfChangedKind(from old: SharedList<Block>, to new: SharedList<Block>, depth: Int = 0) -> Int? {
    guard path.count > depth + 1 else { return nil }
    guard let before = old.element(at: path[depth]), let after = new.element(at: path[depth]), before.kind == after.kind
    else { return depth }
    return depthOfChangedKind(from: before.children, to: after.children, depth: depth + 1)
  }

  private func hasPassedTheSame<Inlines: RandomAccessCollection<Inline>>(
    in old: Inlines, and new: Inlines, from start: Int, depth: Int
  ) -> Bool where Inlines.Index == Int {
    let index = path[depth]
    let isEntered = path.count > depth + 1 || textOffset > 0
    guard index + (isEntered ? 1 : 0) <= new.endIndex else { return false }
    for passed in min(start, index)..<index where old[passed] != new[passed] { return false }
    guard isEntered else { return true }
    switch (old[index], new[index]) {
    case (.text(let before), .text(let after)): return after.withBytes { before.withBytes($0.hasPrefix) }
    case (.emphasis(let before), .emphasis(let after)), (.strong(let before), .strong(let after)),
      (.strikethrough(let before), .strikethrough(let after)):
      return hasPassedTheSame(in: before, and: after, from: 0, depth: depth + 1)
    default: return false
    }
  }
}

extension Block {
  fileprivate func isSameVersion(as other: Block) -> Bool { revision == other.revision && id == other.id }
}
