/// Streams of the versions of a value. Each keeps only the newest, so a slow reader skips some.
struct Observers<Value: Sendable> {
  private var observers: [AsyncStream<Value>.Continuation] = []

  mutating func add(startingWith value: Value) -> AsyncStream<Value> {
    let (stream, observer) = AsyncStream.makeStream(of: Value.self, bufferingPolicy: .bufferingNewest(1))
    observer.yield(value)
    observers.append(observer)
    return stream
  }

  /// Also forgets those whose reader has gone.
  mutating func send(_ value: Value) {
    observers.removeAll { if case .terminated = $0.yield(value) { true } else { false } }
  }

  mutating func finish() {
    for observer in observers { observer.finish() }
    observers = []
  }
}
