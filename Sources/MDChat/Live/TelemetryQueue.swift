/// Hands events to a sink from a task of its own, and drops the oldest if the sink falls behind.
final class TelemetryQueue: Sendable {
  private static let capacity = 64

  private let queue: AsyncStream<LiveReply.Telemetry>.Continuation

  init(sink: @escaping @Sendable (LiveReply.Telemetry) async throws -> Void) {
    let (events, queue) = AsyncStream.makeStream(
      of: LiveReply.Telemetry.self, bufferingPolicy: .bufferingNewest(Self.capacity))
    self.queue = queue
    Task.detached { for await event in events { try? await sink(event) } }
  }

  deinit {
    queue.finish()
  }

  func send(_ event: LiveReply.Telemetry) {
    queue.yield(event)
  }

  func finish(with event: LiveReply.Telemetry) {
    queue.yield(event)
    queue.finish()
  }
}
