/// An append-only vector whose copies share their chunks, so that changing one copy costs O(log n).
@usableFromInline
struct ChunkTree<Element: Sendable>: Sendable {
  @usableFromInline
  enum Node: Sendable {
    case chunk([Element])
    case branch([Node])
  }

  /// Each level of the tree consumes this many bits of an index.
  @inlinable static var bits: Int { 5 }
  @inlinable static var width: Int { 1 << bits }

  /// The full chunks. One reference, which most lists do without, keeps a copy cheap.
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

  @usableFromInline var trunk: Trunk?
  @usableFromInline var countInTree = 0

  /// The newest elements. They move into the tree a full chunk at a time.
  @usableFromInline var tail: [Element] = []

  @inlinable init() {}

  @inlinable var count: Int { countInTree + tail.count }

  @inlinable @inline(__always) subscript(index: Int) -> Element {
    index < countInTree ? elementInTrunk(at: index) : tail[index - countInTree]
  }

  @inlinable func elementInTrunk(at index: Int) -> Element {
    var nodes = trunk?.root ?? []
    var shift = trunk?.shift ?? 0
    while true {
      switch nodes[(index >> shift) % Self.width] {
      case .chunk(let elements): return elements[index % Self.width]
      case .branch(let children): (nodes, shift) = (children, shift - Self.bits)
      }
    }
  }

  mutating func reserveRoom(for added: Int) {
    if tail.isEmpty, added > 1 { tail.reserveCapacity(min(added, Self.width)) }
  }

  @inlinable mutating func append(_ element: Element) {
    tail.append(element)
    if tail.count == Self.width { flushTail() }
  }

  @inline(__always) mutating func append(contentsOf elements: [Element]) {
    if tail.isEmpty, elements.count < Self.width {
      tail = elements
    } else {
      for element in elements { append(element) }
    }
  }

  @inlinable mutating func replace(at index: Int, with element: Element) {
    if index >= countInTree {
      tail[index - countInTree] = element
    } else {
      updateChunk(holding: index) { $0[index % Self.width] = element }
    }
  }

  /// Frees each chunk that ends within `indices`. The elements before `indices` must be unused too.
  @inlinable mutating func free(_ indices: Range<Int>) {
    for chunk in indices.lowerBound / Self.width..<indices.upperBound / Self.width {
      updateChunk(holding: chunk * Self.width) { $0 = [] }
    }
  }

  @usableFromInline mutating func flushTail() {
    if let trunk, countInTree == Self.width << trunk.shift {
      self.trunk = Trunk(root: [.branch(trunk.root)], shift: trunk.shift + Self.bits)
    }
    let chunk = tail
    updateChunk(holding: countInTree) { $0 = chunk }

    countInTree += chunk.count
    tail = []
  }

  @usableFromInline mutating func updateChunk(holding index: Int, _ update: (inout [Element]) -> Void) {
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
