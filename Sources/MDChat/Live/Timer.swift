/// A clock, as the time since it was first read.
struct Timer: Sendable {
  let now: @Sendable () -> Duration
  /// Sleeps until a time.
  let sleep: @Sendable (Duration) async throws -> Void

  init<Base: Clock<Duration>>(_ clock: Base) {
    let origin = clock.now
    now = { origin.duration(to: clock.now) }
    sleep = { try await clock.sleep(until: origin.advanced(by: $0), tolerance: nil) }
  }
}
