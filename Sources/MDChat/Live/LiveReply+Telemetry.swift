import StreamWire

extension LiveReply {
  /// Something about a reply that a host may want to measure. It holds none of the answer's text.
  @nonexhaustive
  public enum Telemetry: Hashable, Sendable {
    case firstToken(after: Duration)
    case failure(WireEvent.Failure)
    case warning(String)
    case reconnecting(attempt: Int, delay: Duration)
    case card(id: String)
    case handoff(WireEvent.Handoff)
    case ended(Reply.Status, after: Duration)
  }
}
