import MDRender
import StreamMarkdown
import StreamWire

extension LiveReply {
  /// How the answer is read and shown.
  public struct Options: Sendable {
    /// The kind of markdown.
    public var dialect = Dialect.chat
    /// `.laterText` suits output that cannot be revised, such as a terminal.
    public var definitions = MarkdownStream.DefinitionScope.wholeDocument
    /// The bounds on pathological markdown.
    public var limits = Limits()
    /// How the bytes are framed.
    public var format = WireFormat.auto
    /// Whether the reply ends with the first turn. Set it for a connection that stays open after an answer, such as a
    /// WebSocket. Otherwise it reads until the source ends or sends `[DONE]`.
    public var endsAtFirstTurn = false
    /// How fast text appears.
    public var pace = RevealPace.adaptive
    /// How to wait before reconnecting.
    public var backoff = Backoff()
    /// Gets events in order, from a queue of the newest 64. However slow it is, and whatever it throws, the reply goes on.
    public var telemetry: (@Sendable (Telemetry) async throws -> Void)?

    /// The defaults.
    public init() {}
  }

  /// How long to wait before each attempt to reconnect. The wait doubles until new content arrives.
  public struct Backoff: Hashable, Sendable {
    /// The server's `retry` field takes its place.
    public var firstDelay = Duration.milliseconds(500)
    /// No wait is longer.
    public var longestDelay = Duration.seconds(30)
    /// The attempts in a row that may bring no new content.
    public var attemptLimit = 5

    /// The defaults.
    public init() {}

    func delay(beforeAttempt attempt: Int, asked: Duration?) -> Duration {
      min(longestDelay, (asked ?? firstDelay) * (1 << min(attempt - 1, 20)))
    }
  }

  /// What a host needs to open the source again.
  public struct ResumePoint: Hashable, Sendable {
    /// For a `Last-Event-ID` header.
    public let lastEventID: String?
    /// The `seq` or `sequence_number` of the last whole event.
    public let lastSequenceNumber: Int?
    /// The answer so far, for a provider that can only be asked to continue.
    public let text: String
    /// Counts from 1.
    public let attempt: Int
  }
}
