import MDRender
import StreamMarkdown
import StreamWire

/// Paces the events of one answer, folds them into a reply, and says how that ended. Every front reads through it.
///
/// It takes events and not bytes, so that a front which reads only markdown holds no decoder.
package struct Intake: Sendable {
  package var reply: Reply
  private var pacer: EventPacer
  private let showsReasoning: Bool
  /// Those that the events gave, each once.
  private var notices: [Reply.Outcome.Notice] = []

  /// - Parameter showsReasoning: If not, reasoning takes no time, and an answer with nothing else gets a notice.
  package init(reply: Reply, pace: RevealPace = .off, showsReasoning: Bool = true) {
    self.reply = reply
    self.showsReasoning = showsReasoning
    pacer = EventPacer(pace: pace, pacesReasoning: showsReasoning)
  }

  /// The decoder for an answer in this dialect.
  package static func decoder(for format: WireFormat, dialect: Dialect) -> WireDecoder {
    WireDecoder(format: format, streamsJSONAnswers: dialect.rules.contains(.bareJSON))
  }

  /// When more is due. Nil while nothing waits.
  package var nextFrame: Duration? { pacer.nextFrame }

  /// That of the outcome, which costs more.
  package var status: Reply.Outcome.Status { Reply.Outcome.Status(reply.failure) }

  /// How the answer stands so far.
  package var outcome: Reply.Outcome {
    var all = notices
    let hidesAll = !showsReasoning && reply.isBlank && reply.hasReasoning
    if hidesAll, !reply.isCancelled { all.append(.onlyReasoning) }
    let limits = Limits.Kind.allCases.filter(reply.exceededLimits.contains)
    if !limits.isEmpty { all.append(.pastLimits(limits)) }
    if let failure = reply.failure {
      all.append(.failure(failure))
    } else if let reason = reply.finishReason, reason != .complete, reason != .toolCalls {
      all.append(.stopped(reason))
    }
    return Reply.Outcome(status: status, notices: all)
  }

  /// Queues events that have arrived at this time.
  package mutating func add(_ events: [WireEvent], at now: Duration = .zero) {
    pacer.add(events, at: now)
  }

  /// The events that are due at a time, or with nil all that wait. Each is then to be applied.
  package mutating func takeEvents(dueAt now: Duration?) -> [WireEvent] {
    pacer.take(at: now)
  }

  /// Applies those, and returns whether there were any.
  @discardableResult
  package mutating func advance(to now: Duration?) -> Bool {
    let events = takeEvents(dueAt: now)
    for event in events { apply(event) }
    return !events.isEmpty
  }

  package mutating func apply(_ event: WireEvent) {
    switch event {
    case .warning(let message): note(.warning(message))
    case .text where reply.isFinal: note(.textAfterEnd)
    case .stepReset where !reply.isFinal: note(.withdrawn)
    default: break
    }
    reply.apply(event)
  }

  /// Ends the answer where it stands, with all that has arrived.
  ///
  /// - Parameter held: What the decoder gives up for that. See `WireDecoder.stop()`.
  package mutating func stop(adding held: [WireEvent]) {
    for event in pacer.take(at: nil) + held { apply(event) }
    reply.cancel()
  }

  private mutating func note(_ notice: Reply.Outcome.Notice) {
    if !notices.contains(notice) { notices.append(notice) }
  }
}
