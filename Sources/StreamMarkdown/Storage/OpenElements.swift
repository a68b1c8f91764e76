import MDBytes

/// The few elements at the end of a list that may still change.
///
/// The last one is kept apart, since it changes with each delta: replacing it then allocates nothing.
@usableFromInline
struct OpenElements<Element: Sendable>: RandomAccessCollection, Sendable {
  @usableFromInline var earlier: [Element] = []
  @usableFromInline var last: Element?

  @inlinable init() {}

  @inlinable init(_ elements: consuming [Element]) {
    guard elements.count > 1 else {
      last = elements.first
      return
    }
    last = elements.popLast()
    earlier = elements
  }

  @inlinable var startIndex: Int { 0 }
  @inlinable var endIndex: Int { last == nil ? 0 : earlier.count + 1 }

  @inlinable subscript(index: Int) -> Element {
    if index == earlier.count, let last { last } else { earlier[index] }
  }

  @inlinable @inline(__always) mutating func change(at index: Int, _ body: (inout Element) -> Void) {
    guard index == earlier.count, var element = last.take() else { return body(&earlier[index]) }
    body(&element)
    last = element
  }

  @inline(__always) mutating func append(_ element: consuming Element) {
    if let last = last.take() { earlier.append(last) }
    last = element
  }

  /// Returns the elements and leaves none.
  @inline(__always) mutating func take() -> [Element] {
    if let last = last.take() { earlier.append(last) }
    return earlier.take()
  }
}
