extension Rope {
  /// A leaf of elements, or a branch of nodes of one height. It is changed only while one owner has it.
  final class Node: @unchecked Sendable {
    private static var width: Int { 32 }

    private(set) var elements: [Element] = []
    private(set) var children: [Node] = []
    private(set) var height = 0
    private(set) var count = 0
    private(set) var weight = Weight.zero

    init(elements: [Element] = [], children: [Node] = []) {
      self.elements = elements
      self.children = children
      height = children.first.map { $0.height + 1 } ?? 0
      measure()
    }

    /// The child that holds an element, and where in it. The end belongs to the last child.
    func place(of index: Int) -> (child: Int, offset: Int) {
      var (child, offset) = (0, index)
      while child < children.count - 1, offset >= children[child].count {
        offset -= children[child].count
        child += 1
      }
      return (child, offset)
    }

    func weight(before index: Int) -> Weight {
      guard index < count else { return weight }
      guard height > 0 else { return elements[..<index].reduce(.zero) { $0 + $1.weight } }
      let (child, offset) = place(of: index)
      return children[..<child].reduce(children[child].weight(before: offset)) { $0 + $1.weight }
    }

    static func change<Result>(at index: Int, in node: inout Node, _ body: (inout Element) -> Result) -> Result {
      own(&node)
      defer { node.measure() }
      guard node.height > 0 else { return body(&node.elements[index]) }
      let (child, offset) = node.place(of: index)
      return change(at: offset, in: &node.children[child], body)
    }

    /// Returns the second half of the node, if that has become too wide.
    static func insert(_ element: Element, at index: Int, in node: inout Node) -> Node? {
      own(&node)
      node.count += 1
      node.weight += element.weight
      if node.height == 0 {
        node.elements.insert(element, at: index)
      } else {
        let (child, offset) = node.place(of: index)
        let sibling = insert(element, at: offset, in: &node.children[child])
        if let sibling { node.children.insert(sibling, at: child + 1) }
      }
      return node.elements.count + node.children.count > width ? node.split() : nil
    }

    /// Nodes are not joined again, so the height is that of the greatest length that the rope has had.
    static func remove(at index: Int, in node: inout Node) -> Element {
      own(&node)
      defer { node.measure() }
      guard node.height > 0 else { return node.elements.remove(at: index) }
      let (child, offset) = node.place(of: index)
      let element = remove(at: offset, in: &node.children[child])
      if node.children[child].count == 0 { node.children.remove(at: child) }
      return element
    }

    private static func own(_ node: inout Node) {
      if !isKnownUniquelyReferenced(&node) { node = Node(elements: node.elements, children: node.children) }
    }

    private func split() -> Node {
      let sibling = Node(
        elements: Array(elements.dropFirst(Self.width / 2)), children: Array(children.dropFirst(Self.width / 2)))
      elements.removeLast(sibling.elements.count)
      children.removeLast(sibling.children.count)
      measure()
      return sibling
    }

    private func measure() {
      count = children.reduce(elements.count) { $0 + $1.count }
      weight = children.reduce(elements.reduce(.zero) { $0 + $1.weight }) { $0 + $1.weight }
    }
  }
}
