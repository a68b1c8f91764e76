import Foundation

/// The standard library's `Mutex` would need macOS 15.
final class Locked<Value>: @unchecked Sendable {
  private let lock = NSLock()
  private var value: Value

  init(_ value: Value) {
    self.value = value
  }

  func withLock<Result>(_ body: (inout Value) -> Result) -> Result {
    lock.withLock { body(&value) }
  }
}

/// A sleep returns at once, and moves the time to its deadline.
final class SkippingClock: Clock {
  private let time = Locked(ContinuousClock.now)

  var now: ContinuousClock.Instant { time.withLock { $0 } }
  var minimumResolution: Duration { .zero }

  func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
    try Task.checkCancellation()
    time.withLock { $0 = max($0, deadline) }
    await Task.yield()
  }
}

struct Dropped: Error {}

func source<Element: Sendable>(_ elements: [Element], drops: Bool = false) -> AsyncThrowingStream<
  Element, any Error
> {
  AsyncThrowingStream { continuation in
    for element in elements { continuation.yield(element) }
    continuation.finish(throwing: drops ? Dropped() : nil)
  }
}
