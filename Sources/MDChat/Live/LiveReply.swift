import MDBytes
import MDRender
import StreamMarkdown
import StreamWire

/// Reads one answer from a source that the host has opened, and publishes it at a steady pace.
///
/// ```swift
/// let live = LiveReply()
/// Task { await live.receive(bytes: body) }
/// for await reply in await live.updates() { print(reply.status, reply.parts.count) }
/// ```
///
/// It opens no connection and holds no key. Cancelling the task that called `receive` keeps the partial answer.
///
/// It reads one answer: a second `receive` leaves its source unread and only waits, so a retry needs a new `LiveReply`.
/// A source that throws has dropped, and may be reconnected. For an HTTP error, a host throws a `WireEvent.Failure`,
/// which ends the reply unless it is retryable.
public actor LiveReply {
  /// The reply as last published.
  public var reply: Reply { intake.reply }
  /// How it has ended, or stands so far, with what to tell its reader.
  public var outcome: Reply.Outcome { intake.outcome }

  nonisolated let id: Reply.ID
  let options: Options
  let timer: Timer
  var decoder: WireDecoder
  /// What the source has given, though it may not be shown yet.
  var arrived: Arrived
  var isReconnecting = false {
    didSet { if isReconnecting != oldValue { publish() } }
  }

  /// That of the conversation which reads through it.
  private let listener: AsyncStream<Step>.Continuation?
  private var echo: Echo
  private var intake: Intake
  private var telemetry: TelemetryQueue?
  private var observers = Observers<Reply>()
  private var reader: Task<Void, Never>?
  private var frames: Task<Void, Never>?
  private var start = Duration.zero

  /// The reply gets `id`, or a random one. The clock times the frames and the waits between attempts to reconnect.
  public init(id: String? = nil, options: Options = Options(), clock: some Clock<Duration> = ContinuousClock()) {
    self.init(continuing: Reply(id: id, options: options), options: options, clock: clock)
  }

  /// Reads the response that goes on after the results of a reply's calls. The reply keeps its own dialect and limits.
  public init(continuing reply: Reply, options: Options = Options(), clock: some Clock<Duration> = ContinuousClock()) {
    self.init(continuing: reply, options: options, timer: Timer(clock))
  }

  init(
    continuing reply: Reply? = nil, options: Options, timer: Timer, resuming resumption: Resumption? = nil,
    listener: AsyncStream<Step>.Continuation? = nil
  ) {
    var resumed = reply ?? Reply(id: nil, options: options)
    resumed.resume()
    intake = Intake(reply: resumed, pace: options.pace)
    id = resumed.id
    self.options = options
    self.timer = timer
    self.listener = listener
    var decoder = Intake.decoder(for: options.format, dialect: resumed.list.dialect)
    decoder.endsAtFirstTurn = options.endsAtFirstTurn
    if let resumption { decoder.resume(afterID: resumption.lastEventID, sequenceNumber: resumption.lastSequenceNumber) }
    self.decoder = decoder
    echo = Echo(of: resumption?.text ?? "")
    arrived = Arrived(text: resumption?.text ?? "")
    telemetry = options.telemetry.map(TelemetryQueue.init)
  }

  /// The reply as it is now, and then each new version until the final one.
  ///
  /// A slow observer skips versions. Each holds all the text so far, so it loses none.
  public func updates() -> AsyncStream<Reply> {
    defer { if reply.isFinal { observers.finish() } }
    return observers.add(startingWith: reply)
  }

  /// Calls `body` with each of ``updates()``. The task ends after the final one, or when it is cancelled.
  @discardableResult
  public func onUpdate(_ body: @escaping @Sendable (Reply) async -> Void) -> Task<Void, Never> {
    let updates = updates()
    return Task.detached { for await reply in updates { await body(reply) } }
  }

  /// Stops reading, and publishes all that has arrived as a cancelled reply.
  public func cancel() {
    guard !reply.isFinal else { return }
    let events = intake.takeEvents(dueAt: nil) + decoder.stop()
    intake.stop(adding: events)
    publish(events)
  }

  /// Marks an action as taken, which disables the card's others. Returns false if it cannot be: do not act on it then.
  public func take(action: Card.Action.ID, ofCard id: Card.ID) -> Bool {
    defer { observers.send(reply) }
    return intake.reply.take(action: action, ofCard: id)
  }

  /// Says how an action stands. `ready` and `failed` release it and its rivals.
  public func setState(_ state: Card.Action.State, ofAction action: Card.Action.ID, inCard id: Card.ID) {
    intake.reply.setState(state, ofAction: action, inCard: id)
    observers.send(reply)
  }

  /// Runs `read` unless a source has been given before, and returns the final reply.
  func run(_ read: @escaping @Sendable () async -> Void) async -> Reply {
    if reader == nil, !reply.isFinal {
      start = timer.now()
      reader = Task(operation: read)
    }
    // This wait ends on cancellation even if the source itself ignores it.
    for await _ in updates() {}
    cancel()
    return reply
  }

  func add(_ events: [WireEvent]) {
    let events = echo.filter(events)
    guard !reply.isFinal, !arrived.hasEnded, !events.isEmpty else { return }
    let now = timer.now()
    for event in events {
      if let report = arrived.note(event, after: now - start) { telemetry?.send(report) }
    }
    intake.add(events, at: now)
    isReconnecting = false
    showFrame()
    guard frames == nil, intake.nextFrame != nil else { return }
    frames = Task { await showFrames() }
  }

  /// Takes the whole text so far. What it rewrites cannot be paced, and shows at once.
  func setText(_ text: String) {
    let (removedCount, added) = text.difference(atEndOf: arrived.text)
    guard removedCount > 0 else { return add([.text(added)]) }
    guard !reply.isFinal else { return }
    let events = intake.advance(to: nil)
    let old = exchange(&arrived.text, with: text)
    intake.reply.replaceText(old, with: text)
    publish(events, rewrite: (old, text))
  }

  func report(_ event: Telemetry) {
    telemetry?.send(event)
  }

  private func showFrames() async {
    while let due = intake.nextFrame, (try? await timer.sleep(due)) != nil { showFrame() }
    frames = nil
  }

  private func showFrame() {
    guard !reply.isFinal else { return }
    let events = intake.advance(to: timer.now())
    if !events.isEmpty { publish(events) }
  }

  private func publish(_ events: [WireEvent] = [], rewrite: (old: String, new: String)? = nil) {
    intake.reply.isReconnecting = isReconnecting
    observers.send(reply)
    if let listener {
      let resumption = Resumption(
        lastEventID: decoder.lastEventID, lastSequenceNumber: decoder.lastSequenceNumber, backlog: intake.pacer)
      listener.yield(
        Step(
          events: events, rewrite: rewrite, isReconnecting: isReconnecting, resumption: resumption,
          isLast: reply.isFinal))
    }
    guard reply.isFinal else { return }
    observers.finish()
    listener?.finish()
    reader?.cancel()
    frames?.cancel()
    telemetry.take()?.finish(with: .ended(reply.status, after: timer.now() - start))
  }
}

extension Reply {
  init(id: String?, options: LiveReply.Options) {
    self.init(id: id, dialect: options.dialect, definitions: options.definitions, limits: options.limits)
  }
}
