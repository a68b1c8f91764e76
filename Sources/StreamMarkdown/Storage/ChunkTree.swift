/// A vector whose copies share their full chunks, so that changing one copy costs O(log n).
///
/// It is changed only while one list has it.
@usableFromInline
final class ChunkTree<Element: Sendable>: @unchecked Sendable {
  @usableFromInline
  enum Node: Sendable {
    case chunk([Element])
    case branch([Node])
  }

  /// Each level of the tree consumes this many bits of an index.
  @inlinable static var bits: Int { 5 }
  @inlinable static var width: Int { 1 << bits }

  /// The full chunks.
  @usableFromInline
  final class Trunk: Sendable {
    @usableFromInline let root: [Node]
    /// How far an index is shifted to choose among the root's nodes.
    @usableFromInline let shift: Int

    init(root: [Node], shift: Int) {
      self.root = root
      self.shift = shift
    }
  }

  @usableFromInline @exclusivity(unchecked) var trunk: Trunk?
  @usableFromInline @exclusivity(unchecked) var countInTree: Int
  /// The newest elements. They move into the trunk once a chunk of them is sealed.
  @usableFromInline @exclusivity(unchecked) var tail: [Element]

  @inlinable init(copying other: ChunkTree?) {
    trunk = other?.trunk
    countInTree = other?.countInTree ?? 0
    tail = other?.tail ?? []
    if other == nil { tail.reserveCapacity(4) }
  }

  @inlinable @inline(__always) subscript(index: Int) -> Element {
    index < countInTree ? elementInTrunk(at: index) : tail[index - countInTree]
  }

  @inlinable func elementInTrunk(at index: Int) -> Element {
    var nodes = trunk?.root ?? []
    var shift = trunk?.shift ?? 0
    while true {
      switch nodes[(index >> shift) % Self.width] {
      case .chunk(let elements): return elements[index % Self.width]
      case .branch(let children):
        nodes = children
        shift -= Self.bits
      }
    }
  }

  @inlinable func change(at index: Int, _ body: (inout Element) -> Void) {
    guard index < countInTree else { return body(&tail[index - countInTree]) }
    updateChunk(holding: index) { body(&$0[index % Self.width]) }
  }

  /// Frees each chunk that ends within `indices`. The elements before `indices` must be unused too.
  @inlinable func free(_ indices: Range<Int>) {
    for chunk in indices.lowerBound / Self.width..<indices.upperBound / Self.width
    where chunk * Self.width < countInTree {
      updateChunk(holding: chunk * Self.width) { $0 = [] }
    }
  }

  @inlinable func hasFullChunk(before end: Int) -> Bool { min(tail.count, end - countInTree) >= Self.width }

  @usableFromInline func storeChunks(before end: Int) {
    var start = 0
    defer { tail.removeFirst(start) }
    while min(tail.count - start, end - countInTree) >= Self.width {
      if let trunk, countInTree == Self.width << trunk.shift {
        self.trunk = Trunk(root: [.branch(trunk.root)], shift: trunk.shift + Self.bits)
      }
      updateChunk(holding: countInTree) { $0 = Array(tail[start..<start + Self.width]) }
      start += Self.width
      countInTree += Self.width
    }
  }

  @usableFromInline func updateChunk(holding index: Int, _ update: (inout [Element]) -> Void) {
    var root = trunk?.root ?? []
    let shift = trunk?.shift ?? Self.bits
    Self.updateChunk(holding: index, in: &root, shift: shift, update)
    trunk = Trunk(root: root, shift: shift)
  }

  private static func updateChunk(
    holding index: Int, in nodes: inout [Node], shift: Int, _ update: (inout [Element]) -> Void
  ) {
    let slot = (index >> shift) % width
    if slot == nodes.count { nodes.append(shift == bits ? .chunk([]) : .branch([])) }
    switch nodes[slot] {
    case .chunk(var elements):
      update(&elements)
      nodes[slot] = .chunk(elements)
    case .branch(var children):
      updateChunk(holding: index, in: &children, shift: shift - bits, update)
      nodes[slot] = .branch(children)
    }
  }
}
