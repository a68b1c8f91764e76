#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  /// Holds a value in a view's state for as long as what it was made from stays the same.
  ///
  /// A `State` takes only its first value, and an `onChange` comes after the first layout. A body asks this instead.
  @MainActor final class Kept<Value> {
    private var last: (key: [AnyHashable], value: Value)?

    func value(for key: AnyHashable..., make: () -> Value) -> Value {
      if let last, last.key == key { return last.value }
      let value = make()
      last = (key, value)
      return value
    }
  }
#endif
