import Foundation

/// The standard library's `Mutex` would need macOS 15.
public final class Locked<Value>: @unchecked Sendable {
  private let lock = NSLock()
  private var value: Value

  public init(_ value: Value) {
    self.value = value
  }

  public func withLock<Result>(_ body: (inout Value) -> Result) -> Result {
    lock.withLock { body(&value) }
  }
}

/// A sleep returns at once, and moves the time to its deadline.
public final class SkippingClock: Clock {
  private let time = Locked(ContinuousClock.now)

  public init() {}

  public var now: ContinuousClock.Instant { time.withLock { $0 } }
  public var minimumResolution: Duration { .zero }

  public func sleep(until deadline: ContinuousClock.Instant, tolerance: Duration?) async throws {
    try Task.checkCancellation()
    time.withLock { $0 = max($0, deadline) }
    await Task.yield()
  }
}

public struct Dropped: Error {
  public init() {}
}

/// These elements, and then the end or an error.
public func source<Element: Sendable>(_ elements: [Element], drops: Bool = false) -> AsyncThrowingStream<
  Element, any Error
> {
  AsyncThrowingStream { continuation in
    for element in elements { continuation.yield(element) }
    continuation.finish(throwing: drops ? Dropped() : nil)
  }
}
