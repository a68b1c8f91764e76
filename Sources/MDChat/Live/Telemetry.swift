import StreamWire

/// Something about a reply that a host may want to measure. It holds none of the answer's text.
@nonexhaustive
public enum Telemetry: Hashable, Sendable {
  case firstToken(after: Duration)
  case failure(Failure)
  case warning(String)
  case reconnecting(attempt: Int, delay: Duration)
  case card(id: String)
  case handoff(Handoff)
  case ended(Reply.Status, after: Duration)
}

/// Hands events to a sink from a task of its own, and drops the oldest if the sink falls behind.
final class TelemetryQueue: Sendable {
  private static let capacity = 64

  private let queue: AsyncStream<Telemetry>.Continuation

  init(sink: @escaping @Sendable (Telemetry) async throws -> Void) {
    let (events, queue) = AsyncStream.makeStream(of: Telemetry.self, bufferingPolicy: .bufferingNewest(Self.capacity))
    self.queue = queue
    Task.detached { for await event in events { try? await sink(event) } }
  }

  deinit {
    queue.finish()
  }

  func send(_ event: Telemetry) {
    queue.yield(event)
  }

  func finish(with event: Telemetry) {
    queue.yield(event)
    queue.finish()
  }
}
