import MDRender
import StreamMarkdown
import StreamWire

/// Paces the events of one answer, folds them into a reply, and says how that ended. Every front reads through it.
///
/// It takes events and not bytes, so that a front which reads only markdown holds no decoder.
package struct Intake: Sendable {
  /// More notices of failures would bury the first.
  private static let failureLimit = 16

  package var reply: Reply
  private(set) var pacer: EventPacer
  private let showsReasoning: Bool
  /// Those that the events gave, each once.
  private var notices: [Reply.Outcome.Notice] = []
  /// Those that the reply does not hold, because it has one already or has ended.
  private var laterFailures: [Failure] = []
  private var statusAfterEnd = Reply.Outcome.Status.ok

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
  package var status: Reply.Outcome.Status { reply.failure.map(Reply.Outcome.Status.init) ?? statusAfterEnd }

  /// How the answer stands so far.
  package var outcome: Reply.Outcome {
    var all = notices
    let hidesAll = !showsReasoning && reply.isBlank && reply.hasReasoning
    if hidesAll, !reply.isCancelled { all.append(.onlyReasoning) }
    let limits = Limits.Kind.allCases.filter(reply.exceededLimits.contains)
    if !limits.isEmpty { all.append(.pastLimits(limits)) }
    if reply.failure == nil, let stop, !all.contains(stop) { all.append(stop) }
    all += ([reply.failure].compactMap { $0 } + laterFailures).map { .failure($0) }
    return Reply.Outcome(status: status, notices: all)
  }

  /// Why the model has stopped, if that was before it was done.
  private var stop: Reply.Outcome.Notice? {
    reply.finishReason.flatMap { [.complete, .toolCalls, .waiting].contains($0) ? nil : .stopped($0) }
  }

  /// Queues events that have arrived at this time.
  package mutating func add(_ events: [WireEvent], at now: Duration = .zero) {
    pacer.add(events, at: now)
  }

  /// The events that are due at a time, or with nil all that wait. Each is then to be applied.
  package mutating func takeEvents(dueAt now: Duration?) -> [WireEvent] {
    pacer.take(at: now)
  }

  /// Applies those, and returns them.
  @discardableResult
  package mutating func advance(to now: Duration?) -> [WireEvent] {
    let events = takeEvents(dueAt: now)
    for event in events { apply(event) }
    return events
  }

  package mutating func apply(_ event: WireEvent) {
    switch event {
    case .warning(let message): note(.warning(message))
    case .failure(let failure) where reply.isFinal || reply.failure != nil: noteLater(failure)
    case .text where reply.isFinal, .jsonAnswer where reply.isFinal:
      note(.textAfterEnd)
      if statusAfterEnd == .ok { statusAfterEnd = .badInput }
    case .stepReset where !reply.isFinal, .textReset where !reply.isFinal: note(.withdrawn)
    // A later turn or message may end well, and must not hide this one's end.
    case .finish: if let stop { note(stop) }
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

  private mutating func noteLater(_ failure: Failure) {
    if statusAfterEnd == .ok { statusAfterEnd = Reply.Outcome.Status(failure) }
    let isNew = failure != reply.failure && !laterFailures.contains(failure)
    if isNew, laterFailures.count < Self.failureLimit { laterFailures.append(failure) }
  }

  private mutating func note(_ notice: Reply.Outcome.Notice) {
    if !notices.contains(notice) { notices.append(notice) }
  }
}
