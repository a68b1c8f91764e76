/// Keeps a large value behind one reference, so that copying its owner is cheap. It is still a value.
@propertyWrapper @usableFromInline
package struct Boxed<Value: Sendable>: Sendable {
  /// Changed only while one owner has it.
  @usableFromInline final class Box: @unchecked Sendable {
    @usableFromInline @exclusivity(unchecked) var value: Value

    @inlinable @inline(__always) init(_ value: consuming Value) {
      self.value = value
    }
  }

  @usableFromInline var box: Box

  @inlinable @inline(__always) package init(wrappedValue: consuming Value) {
    box = Box(wrappedValue)
  }

  @inlinable package var wrappedValue: Value {
    @inline(__always) _read { yield box.value }
    @inline(__always) _modify {
      if !isKnownUniquelyReferenced(&box) { unshare() }
      yield &box.value
    }
  }

  @inlinable @inline(never) mutating func unshare() {
    box = Box(box.value)
  }

  /// Whether neither has been changed since one was copied from the other.
  @inlinable package func isSame(as other: Boxed) -> Bool { box === other.box }
}

extension Boxed: Equatable where Value: Equatable {
  @inlinable package static func == (left: Boxed, right: Boxed) -> Bool {
    left.isSame(as: right) || left.wrappedValue == right.wrappedValue
  }
}

extension Boxed: Hashable where Value: Hashable {
  @inlinable package func hash(into hasher: inout Hasher) {
    hasher.combine(wrappedValue)
  }
}
