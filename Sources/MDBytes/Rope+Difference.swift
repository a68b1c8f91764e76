extension Rope {
  /// Where two versions may differ.
  package struct Stretch {
    package let old: Range<Int>
    package let new: Range<Int>
  }

  private typealias Placed = (node: Node, start: Int)

  /// The stretches outside which it has the elements of an earlier version, in order. The last holds both tips.
  ///
  /// - Parameter oldCount: The length of that version, which may have been kept ``withoutTip``.
  /// - Complexity: O(the changes × log n) if one was made from the other.
  package func stretches(differingFrom old: Rope, oldCount: Int) -> [Stretch] {
    var stretches: [Stretch] = []
    var (oldEnd, newEnd) = (0, 0)
    for shared in nodes(sharedWith: old) {
      if shared.old > oldEnd || shared.new > newEnd {
        stretches.append(Stretch(old: oldEnd..<shared.old, new: newEnd..<shared.new))
      }
      (oldEnd, newEnd) = (shared.old + shared.count, shared.new + shared.count)
    }
    return stretches + [Stretch(old: oldEnd..<oldCount, new: newEnd..<endIndex)]
  }

  /// Goes down both trees a level at a time, and only into the nodes that the other lacks.
  private func nodes(sharedWith old: Rope) -> [(old: Int, new: Int, count: Int)] {
    guard root !== old.root else { return [(0, 0, root.count)] }
    var found: [(old: Int, new: Int, count: Int)] = []
    var olds: [Placed] = [(old.root, 0)]
    var news: [Placed] = [(root, 0)]
    for height in (0...Swift.max(root.height, old.root.height)).reversed() {
      var starts = Dictionary(uniqueKeysWithValues: olds.map { (ObjectIdentifier($0.node), $0.start) })
      news = news.flatMap { placed -> [Placed] in
        guard let start = starts.removeValue(forKey: ObjectIdentifier(placed.node)) else {
          return Self.opened(placed, at: height)
        }
        found.append((start, placed.start, placed.node.count))
        return []
      }
      olds = olds.filter { starts[ObjectIdentifier($0.node)] != nil }.flatMap { Self.opened($0, at: height) }
    }
    return found.sorted { $0.new < $1.new }
  }

  private static func opened(_ placed: Placed, at height: Int) -> [Placed] {
    guard placed.node.height == height else { return [placed] }
    var start = placed.start
    return placed.node.children.map { child in
      defer { start += child.count }
      return (child, start)
    }
  }
}
