/// An element whose ``Rope`` keeps the running sum of some measure of it.
package protocol Weighted: Sendable {
  associatedtype Weight: AdditiveArithmetic, Sendable
  var weight: Weight { get }
}

/// A sequence that can be changed anywhere at the cost of the logarithm of its length.
///
/// It is a tree whose copies share their nodes, so that two versions also tell where they differ without a look at the
/// rest. The last element is kept apart, since that is the one which changes with each word.
package struct Rope<Element: Weighted>: Sendable {
  package typealias Weight = Element.Weight

  private(set) var root = Node()
  /// Nil only if it is empty.
  package var tip: Element?

  package init() {}

  /// All but the last element, which it then does not keep alive. Only for reading.
  package var withoutTip: Rope {
    var rope = Rope()
    rope.root = root
    return rope
  }

  /// The sum for the elements before an index.
  package func weight(before index: Int) -> Weight {
    index > root.count ? root.weight + (tip?.weight ?? .zero) : root.weight(before: index)
  }

  /// The first element up to and with which the sum passes a test, and the sum before it. Else that for the last one.
  package func locate(where isPast: (Weight) -> Bool) -> (index: Int, before: Weight) {
    guard root.count > 0, isPast(root.weight) else { return (root.count, root.weight) }
    var (node, index, sum) = (root, 0, Weight.zero)
    while node.height > 0 {
      for child in node.children {
        node = child
        if isPast(sum + child.weight) { break }
        sum += child.weight
        index += child.count
      }
    }
    for element in node.elements {
      if isPast(sum + element.weight) { break }
      sum += element.weight
      index += 1
    }
    return (index, sum)
  }

  /// Changes an element in place.
  package mutating func change<Result>(at index: Int, _ body: (inout Element) -> Result) -> Result {
    guard index == root.count, var last = tip.take() else { return Node.change(at: index, in: &root, body) }
    let result = body(&last)
    tip = last
    return result
  }

  package mutating func insert(_ element: Element, at index: Int) {
    guard index == endIndex else { return store(element, at: index) }
    if let old = tip { store(old, at: root.count) }
    tip = element
  }

  @discardableResult
  package mutating func remove(at index: Int) -> Element {
    guard index == root.count, let last = tip.take() else { return unstore(at: index) }
    if root.count > 0 { tip = unstore(at: root.count - 1) }
    return last
  }

  private mutating func store(_ element: Element, at index: Int) {
    precondition((0...root.count).contains(index), "Index out of range")
    guard let sibling = Node.insert(element, at: index, in: &root) else { return }
    root = Node(children: [root, sibling])
  }

  private mutating func unstore(at index: Int) -> Element {
    defer { if root.count == 0 { root = Node() } }
    return Node.remove(at: index, in: &root)
  }
}

extension Rope: RandomAccessCollection {
  package var startIndex: Int { 0 }
  package var endIndex: Int { root.count + (tip == nil ? 0 : 1) }

  package subscript(index: Int) -> Element {
    if index == root.count, let tip { return tip }
    var (node, offset) = (root, index)
    while node.height > 0 {
      let place = node.place(of: offset)
      (node, offset) = (node.children[place.child], place.offset)
    }
    return node.elements[offset]
  }
}
