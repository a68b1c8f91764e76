/// A collection that grows at its end: sealed elements first, then the few that may still change.
///
/// Copies share their sealed elements, so keeping an earlier copy does not make the next update cost more.
/// Indices never shift. After ``MarkdownStream/releaseBlocks(before:)``, `startIndex` is above zero.
public struct SharedList<Element: Sendable>: Sendable {
  @usableFromInline var sealed = ChunkTree<Element>()
  @usableFromInline var open = OpenElements<Element>()
  @usableFromInline var releasedCount = 0

  @inlinable package init() {}

  @inlinable package init(open: [Element]) {
    self.open = OpenElements(open)
  }

  @inline(__always) package init(sealed elements: [Element]) {
    sealed.append(contentsOf: elements)
  }

  /// The index of the first element that may still change, or `endIndex`.
  @inlinable public var sealedEndIndex: Int { sealed.count }

  @inlinable package mutating func appendSealed(_ element: Element) {
    assert(open.isEmpty)
    sealed.append(element)
  }

  /// Lets go of the sealed elements before `index`.
  @inlinable package mutating func release(before index: Int) {
    let end = Swift.min(index, sealedEndIndex)
    guard end > releasedCount else { return }
    sealed.free(releasedCount..<end)
    releasedCount = end
  }

  @inlinable var withoutOpen: SharedList {
    var list = SharedList()
    list.sealed = sealed
    list.releasedCount = releasedCount
    return list
  }

  /// The element at `index`, if there is one.
  @inlinable package func element(at index: Int) -> Element? {
    index >= startIndex && index < endIndex ? self[index] : nil
  }

  @inlinable package mutating func replace(at index: Int, with element: Element) {
    if index < sealedEndIndex {
      sealed.replace(at: index, with: element)
    } else {
      open.change(at: index - sealedEndIndex) { $0 = element }
    }
  }
}

extension SharedList: RandomAccessCollection {
  @inlinable public var startIndex: Int { releasedCount }
  @inlinable public var endIndex: Int { sealed.count + open.count }

  /// - Complexity: O(log n), to the base 32.
  @inlinable public subscript(index: Int) -> Element {
    precondition(index >= releasedCount, "Index out of range")
    return index < sealed.count ? sealed[index] : open[index - sealed.count]
  }
}

extension SharedList: Equatable where Element: Equatable {
  /// Compares from the end, where two versions of a list differ, and passes over the chunks that they share.
  public static func == (left: SharedList, right: SharedList) -> Bool {
    guard left.indices == right.indices else { return false }
    let shared = left.sealed.trunk === right.sealed.trunk ? left.sealed.countInTree : 0
    return (Swift.max(shared, left.startIndex)..<left.endIndex).reversed().allSatisfy { left[$0] == right[$0] }
  }
}

extension SharedList: Hashable where Element: Hashable {
  public func hash(into hasher: inout Hasher) {
    hasher.combine(indices)
    hasher.combine(last)
  }
}
