/// The few elements at the end of a list that may still change.
///
/// The last one is kept apart, since it changes with each delta: replacing it then allocates nothing.
@usableFromInline
struct OpenElements<Element: Sendable>: RandomAccessCollection, Sendable {
  @usableFromInline var earlier: [Element] = []
  @usableFromInline var last: Element?

  @inlinable init() {}

  init(_ elements: consuming [Element]) {
    last = elements.popLast()
    if !elements.isEmpty { earlier = elements }
  }

  @inlinable var startIndex: Int { 0 }
  @inlinable var endIndex: Int { last == nil ? 0 : earlier.count + 1 }

  @inlinable subscript(index: Int) -> Element {
    get { if index == earlier.count, let last { last } else { earlier[index] } }
    set { if index == earlier.count { last = newValue } else { earlier[index] = newValue } }
  }

  mutating func append(_ element: Element) {
    if let last { earlier.append(last) }
    last = element
  }
}
