/// A collection that grows at its end: sealed elements first, then the few that may still change.
///
/// Copies share their sealed elements, so keeping an earlier copy does not make the next update cost more.
/// Indices never shift. After ``MarkdownStream/releaseBlocks(before:)``, `startIndex` is above zero.
public struct SharedList<Element: Sendable>: Sendable {
  @usableFromInline typealias Tree = ChunkTree<Element>

  @usableFromInline var earlier: Tree?
  /// The element after those. It is kept apart since it changes with each delta, and since most lists have no other.
  @usableFromInline var tip: Element?
  @usableFromInline var sealedCount = 0
  @usableFromInline var releasedCount = 0

  @inlinable var earlierCount: Int { earlier?.count ?? 0 }

  /// An empty list.
  @inlinable public init() {}

  @inlinable package init(open elements: [Element]) {
    for element in elements { append(open: element) }
  }

  /// A list of these elements, all of them sealed.
  @inlinable public init(sealed elements: [Element]) {
    for element in elements { appendSealed(element) }
  }

  /// The index of the first element that may still change, or `endIndex`.
  @inlinable public var sealedEndIndex: Int { sealedCount }

  /// An index before which both are known to agree, since they share their storage.
  @inlinable package func sharedEnd(with other: SharedList) -> Int {
    Swift.min(earlier?.sharedEnd(with: other.earlier) ?? 0, earlierCount, other.earlierCount)
  }

  /// Whether both have sealed as many elements, and agree on the rest.
  func hasOpenElements(of other: SharedList, by areSame: (Element, Element) -> Bool) -> Bool {
    guard sealedCount == other.sealedCount, endIndex == other.endIndex else { return false }
    return (sealedCount..<endIndex).allSatisfy { areSame(self[$0], other[$0]) }
  }

  @inlinable @inline(__always) package mutating func append(open element: consuming Element) {
    if tip != nil { storeTip() }
    tip = element
  }

  /// Also seals the elements before it.
  @inlinable package mutating func appendSealed(_ element: consuming Element) {
    append(open: element)
    // An open element after it then needs no change to what copies share.
    if earlierCount > 0 { storeTip() }
    seal()
  }

  @inlinable package mutating func seal() {
    sealedCount = endIndex
  }

  /// The last element must be open.
  @inlinable package mutating func removeLast() -> Element {
    if let element = tip.take() { return element }
    let element = ownChunk(holding: earlierCount - 1).elements.removeLast()
    earlier?.count -= 1
    return element
  }

  /// Lets go of the sealed elements before `index`.
  @inlinable package mutating func release(before index: Int) {
    let end = Swift.min(index, sealedCount)
    guard end > releasedCount else { return }
    for chunk in releasedCount / Tree.width..<Swift.min(end, earlierCount) / Tree.width {
      ownChunk(holding: chunk * Tree.width).elements = []
    }
    releasedCount = end
  }

  /// The element at `index`, if there is one.
  @inlinable @inline(__always) package func element(at index: Int) -> Element? {
    index >= startIndex && index < endIndex ? self[index] : nil
  }

  /// Lends an element. The last one, which most callers want, is not copied.
  @inlinable @inline(__always) package func with<Result>(_ index: Int, _ body: (Element) -> Result) -> Result {
    if index == earlierCount, let tip { body(tip) } else { body(self[index]) }
  }

  /// With another element at `index`. If that is the last, the old one is not even copied.
  @inlinable @inline(__always) package func replacing(at index: Int, with element: consuming Element) -> SharedList {
    var list = SharedList()
    list.earlier = earlier
    list.sealedCount = sealedCount
    list.releasedCount = releasedCount
    guard index == earlierCount else {
      list.tip = tip
      list.ownChunk(holding: index).elements[index % Tree.width] = element
      return list
    }
    list.tip = element
    return list
  }

  /// Changes an element in place.
  @inlinable @inline(__always) package mutating func change(at index: Int, _ body: (inout Element) -> Void) {
    guard index == earlierCount, var element = tip.take() else {
      return body(&ownChunk(holding: index).elements[index % Tree.width])
    }
    body(&element)
    tip = element
  }

  @inlinable mutating func storeTip() {
    guard let element = tip.take() else { return }
    if let full = earlier, earlierCount == Tree.width << full.shift {
      earlier = Tree(shift: full.shift + Tree.bits, count: full.count, branches: [full])
    }
    ownChunk(holding: earlierCount).elements.append(element)
    earlier?.count += 1
  }

  @inlinable mutating func ownChunk(holding index: Int) -> Tree {
    // Most lists are one chunk.
    if isKnownUniquelyReferenced(&earlier), let earlier, earlier.shift == 0 { return earlier }
    return Tree.ownChunk(holding: index, in: &earlier, shift: earlier?.shift ?? 0)
  }
}

extension SharedList: RandomAccessCollection {
  /// It is past zero once elements have been released.
  @inlinable public var startIndex: Int { releasedCount }
  /// Releasing elements does not change it.
  @inlinable public var endIndex: Int { earlierCount + (tip == nil ? 0 : 1) }

  /// - Complexity: O(log n), to the base 16.
  @inlinable @inline(__always) public subscript(index: Int) -> Element {
    precondition(index >= releasedCount, "Index out of range")
    if index == earlierCount, let tip { return tip }
    guard let earlier else { preconditionFailure("Index out of range") }
    return earlier[index]
  }
}

extension SharedList: Equatable where Element: Equatable {
  /// Compares from the end, where two versions of a list differ, and passes over the chunks that they share.
  public static func == (left: SharedList, right: SharedList) -> Bool {
    guard left.indices == right.indices else { return false }
    let start = Swift.max(left.sharedEnd(with: right), left.startIndex)
    return (start..<left.endIndex).reversed().allSatisfy { left[$0] == right[$0] }
  }
}

extension SharedList: Hashable where Element: Hashable {
  /// Hashes a part of what equality compares.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(indices)
    hasher.combine(last)
  }
}
