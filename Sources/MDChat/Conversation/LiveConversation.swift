import StreamWire

/// Keeps a ``Conversation`` going, over a source that the host supplies.
///
/// A call that asks the model returns when the reply has ended. Cancelling its task stops that reply.
public actor LiveConversation {
  /// Asks a model to go on from the conversation, and gives its response to one of the reply's `receive` methods.
  ///
  /// An error that it throws fails the reply. After the results of tools, the conversation ends in the reply to continue.
  /// While the server pushes its answers, or a person has taken over, it may just post the prompt and return.
  public typealias Source = @Sendable (Conversation, LiveReply) async throws -> Void

  /// An exchange, the reader that its source feeds, and the task that folds what that publishes.
  private struct Turn {
    var exchange: Exchange
    let live: LiveReply
    let task: Task<Void, Never>
  }

  /// The conversation as it is now.
  public internal(set) var conversation: Conversation

  let source: Source
  let options: LiveReply.Options
  let now: (@Sendable () -> Double)?
  /// Of every message that it has had, so that a new one needs no search.
  var knownIDs: Set<Conversation.Message.ID>
  private let timer: Timer
  private var observers = Observers<Conversation>()
  /// Oldest first.
  private var turns: [Turn] = []

  /// A reply that was saved before it ended counts as stopped until it is resumed, and a prompt on its way as failed.
  ///
  /// `now` gives the seconds since 1970, for the timestamp of each new message.
  public init(
    _ conversation: Conversation = Conversation(), options: LiveReply.Options = LiveReply.Options(),
    clock: some Clock<Duration> = ContinuousClock(), now: (@Sendable () -> Double)? = nil, source: @escaping Source
  ) {
    self.conversation = conversation.interrupted
    self.options = options
    self.now = now
    self.source = source
    knownIDs = Set(conversation.messages.map(\.id) + conversation.branches.values.joined().map(\.message.id))
    timer = Timer(clock)
  }

  deinit {
    observers.finish()
  }

  /// The conversation as it is now, and then each new version. A slow observer skips some, and loses nothing.
  public func updates() -> AsyncStream<Conversation> {
    observers.add(startingWith: conversation)
  }

  /// Stops the model, and the prompts that wait for it. What has arrived stays. A person is not stopped.
  public func stop() async {
    await stop { $0.isModelAtWork(in: conversation) }
  }

  /// Whether the server's answers can come without being asked for.
  private var isListening: Bool { turns.contains { $0.exchange.isListener } }

  func publish() {
    conversation.isAnswering = turns.contains { $0.exchange.isModelAtWork(in: conversation) }
    observers.send(conversation)
  }

  func stop(where isChosen: (Exchange) -> Bool) async {
    while let turn = turns.last(where: { isChosen($0.exchange) }) {
      await turn.live.cancel()
      await turn.task.value
    }
  }

  /// Ends the open replies that are chosen, and goes on reading their sources.
  func endReplies(where isChosen: (Exchange, Conversation) -> Bool) {
    for index in turns.indices where isChosen(turns[index].exchange, conversation) {
      turns[index].exchange.endReply(isStopped: false, in: &conversation)
    }
  }

  /// Reads a source to its end.
  func run(_ purpose: Exchange.Purpose, from resumption: Resumption? = nil, source: @escaping Source) async {
    let (steps, listener) = AsyncStream.makeStream(of: LiveReply.Step.self)
    let live = LiveReply(options: options, timer: timer, resuming: resumption, listener: listener)
    let exchange = Exchange(purpose, replyID: live.id) { [options, now] id in
      var reply = Reply(id: id, options: options)
      reply.timestamp = now?()
      return reply
    }
    let task = Task { await fold(steps, of: live, source: source) }
    turns.append(Turn(exchange: exchange, live: live, task: task))
    publish()
    await withTaskCancellationHandler {
      await task.value
    } onCancel: {
      Task { await live.cancel() }
    }
  }

  private func fold(_ steps: AsyncStream<LiveReply.Step>, of live: LiveReply, source: @escaping Source) async {
    // It is not waited for, so that a source that ignores cancellation cannot keep the reply from stopping.
    let asking = Task { await ask(source, into: live) }
    for await step in steps {
      guard let index = index(of: live) else { break }
      turns[index].exchange.mayBeSilent = isListening
      turns[index].exchange.apply(step, to: &conversation)
      knownIDs.formUnion(turns[index].exchange.takeNewIDs())
      if !step.isLast { publish() }
    }
    asking.cancel()
    guard var turn = index(of: live).map({ turns.remove(at: $0) }) else { return }
    turn.exchange.endReply(isStopped: true, in: &conversation)
    knownIDs.formUnion(turn.exchange.takeNewIDs())
    if let old = turn.exchange.unansweredVersion, let listener = turns.firstIndex(where: { $0.exchange.isListener }) {
      turns[listener].exchange.expect(versionOf: old, in: &conversation)
    }
    publish()
  }

  private func ask(_ source: Source, into live: LiveReply) async {
    if mustWait(live) { for await _ in updates() where !mustWait(live) { break } }
    guard !Task.isCancelled, let index = index(of: live) else { return }
    guard let request = turns[index].exchange.start(in: &conversation) else { return await live.cancel() }
    knownIDs.formUnion(turns[index].exchange.takeNewIDs())
    publish()
    do {
      try await source(request, live)
      let isExpected = isListening || conversation.speaker != .model
      await live.add(isExpected ? [.end] : [.failure(Failure(.cutOff, message: "the source gave no response")), .end])
    } catch {
      await live.add([.failure(Failure(thrown: error)), .end])
    }
  }

  /// A model answers one request at a time.
  private func mustWait(_ live: LiveReply) -> Bool {
    guard let index = index(of: live), !turns[index].exchange.isListener else { return false }
    return turns[..<index].contains { $0.exchange.isModelAtWork(in: conversation) }
  }

  private func index(of live: LiveReply) -> Int? { turns.firstIndex { $0.live === live } }
}

extension Conversation {
  /// As it stands once its sources have gone.
  fileprivate var interrupted: Conversation {
    var settled = withBacklog
    settled.isAnswering = false
    for (index, entry) in zip(0..., settled.messages.entries) {
      let isUnderWay = entry.prompt?.delivery == .sending || entry.reply?.isFinal == false || entry.attempt != nil
      guard isUnderWay else { continue }
      if let prompt = entry.prompt { settled.setDelivery(.failed, ofPrompt: prompt.id) }
      let isModel = settled.speaker(before: index + 1) == .model
      settled.messages.entries.change(at: index) { entry in
        if entry.attempt?.failure == nil { entry.attempt = nil }
        guard entry.reply?.isFinal == false else { return }
        entry.resumption = entry.resumption ?? Resumption()
        entry.changeReply { isModel ? $0.cancel() : $0.apply(.end) }
      }
    }
    // With this known, nobody need look through all the history for a handoff again.
    settled.keepingSpeaker { _ in }
    return settled
  }
}
