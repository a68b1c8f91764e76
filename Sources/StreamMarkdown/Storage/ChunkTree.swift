/// A vector whose copies share their chunks, so that changing one copy costs O(log n).
///
/// A node is changed only while it has one owner.
@usableFromInline
final class ChunkTree<Element: Sendable>: @unchecked Sendable {
  /// Each level of the tree consumes this many bits of an index.
  @inlinable static var bits: Int { 4 }
  @inlinable static var width: Int { 1 << bits }

  /// How far an index is shifted to choose a branch. It is zero in a chunk, which has elements and no branches.
  @usableFromInline let shift: Int
  /// Set in the root. It is kept here so that a list of references fits in registers.
  @usableFromInline @exclusivity(unchecked) var count: Int
  @usableFromInline @exclusivity(unchecked) var elements: [Element]
  @usableFromInline @exclusivity(unchecked) var branches: [ChunkTree?]

  @inlinable init(shift: Int, count: Int = 0, room: Int = 4, branches: [ChunkTree?] = []) {
    self.shift = shift
    self.count = count
    elements = []
    self.branches = branches
    if shift == 0 { elements.reserveCapacity(room) }
  }

  @inlinable subscript(index: Int) -> Element {
    guard shift > 0 else { return elements[index % Self.width] }
    guard let branch = branches[(index >> shift) % Self.width] else { preconditionFailure("Index out of range") }
    return branch[index]
  }

  /// It has room for another element, since that is what most copies are made for.
  @inlinable func copy() -> ChunkTree {
    let copy = ChunkTree(shift: shift, count: count, room: elements.count + 1, branches: branches)
    copy.elements += elements
    return copy
  }

  /// An index before which both have the very same chunks.
  @inlinable func sharedEnd(with other: ChunkTree?) -> Int {
    if other === self { return Self.width << shift }
    guard let other, other.shift == shift, shift > 0 else { return 0 }
    let last = min(branches.count, other.branches.count) - 1
    let slot = (0..<last).first { branches[$0] !== other.branches[$0] } ?? last
    return (slot << shift) + (branches[slot]?.sharedEnd(with: other.branches[slot]) ?? 0)
  }

  /// The chunk that holds `index`, or will, with no other owner. Each shared node on the way to it is copied.
  @inlinable static func ownChunk(holding index: Int, in tree: inout ChunkTree?, shift: Int) -> ChunkTree {
    if !isKnownUniquelyReferenced(&tree) { tree = tree?.copy() }
    let node = tree ?? ChunkTree(shift: shift)
    tree = node
    guard shift > 0 else { return node }
    let slot = (index >> shift) % width
    if slot == node.branches.count { node.branches.append(nil) }
    return ownChunk(holding: index, in: &node.branches[slot], shift: shift - bits)
  }
}
