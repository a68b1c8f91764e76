import StreamWire

/// Keeps a ``Conversation`` going, over a source that the host supplies.
///
/// It reads one reply at a time. A call that asks for another stops that one first, and returns when the new one ends.
public actor LiveConversation {
  /// Asks a model to go on from the conversation, and gives its response to one of the reply's `receive` methods.
  ///
  /// An error that it throws fails the reply. After the results of tools, the conversation ends in the reply to continue.
  public typealias Source = @Sendable (Conversation, LiveReply) async throws -> Void

  /// The conversation as last published.
  public private(set) var conversation: Conversation {
    didSet { observers.send(conversation) }
  }

  private let source: Source
  private let makeLive: @Sendable (_ continued: Reply?) -> LiveReply
  private var observers = Observers<Conversation>()
  /// The reply that is being read, and the task that copies its versions into the conversation.
  private var turn: (id: Reply.ID, live: LiveReply, task: Task<Void, Never>)?
  /// The actions that were taken in that reply, which may not have been published yet.
  private var claims: [(action: Card.Action.ID, card: Card.ID)] = []

  /// A reply that was saved before it ended has no source any more, and so counts as stopped.
  public init(
    _ conversation: Conversation = Conversation(), options: LiveReply.Options = LiveReply.Options(),
    clock: some Clock<Duration> = ContinuousClock(), source: @escaping Source
  ) {
    var conversation = conversation
    if let last = conversation.lastReply { conversation.changeReply(last.id) { $0.cancel() } }
    self.conversation = conversation
    self.source = source
    makeLive = { continued in
      continued.map { LiveReply(continuing: $0, options: options, clock: clock) }
        ?? LiveReply(options: options, clock: clock)
    }
  }

  deinit {
    observers.finish()
  }

  /// The conversation as it is now, and then each new version. A slow observer skips some, and loses nothing.
  public func updates() -> AsyncStream<Conversation> {
    observers.add(startingWith: conversation)
  }

  /// Adds the user's message, and reads the reply.
  public func send(_ text: String) async {
    await stop()
    conversation.messages.append(.user(Conversation.Prompt(text)))
    await answer()
  }

  /// Stops the reply that is being read. What has arrived stays.
  public func stop() async {
    while let turn {
      turn.task.cancel()
      await turn.task.value
    }
  }

  /// Asks again, if ``Conversation/canRetry`` holds. The new reply takes the place of the one that failed or was stopped.
  public func retry() async {
    guard turn == nil, conversation.canRetry else { return }
    if conversation.lastReply != nil { conversation.messages.removeLast() }
    await answer()
  }

  /// Asks for another reply in place of this one. The messages after it go too.
  public func regenerate(_ id: Reply.ID) async {
    await stop()
    guard let index = conversation.messages.lastIndex(where: { $0.id == id }),
      case .reply = conversation.messages[index]
    else { return }
    conversation.messages.removeSubrange(index...)
    await answer()
  }

  /// Gives one of the last reply's ``Reply/pendingCalls`` its result. Once all have one, that reply goes on.
  public func setResult(_ result: Reply.ToolCall.Result, ofCall id: String) async {
    guard turn == nil, let reply = conversation.lastReply, reply.pendingCalls.contains(where: { $0.id == id }) else {
      return
    }
    conversation.changeReply(reply.id) { $0.setResult(result, ofCall: id) }
    if conversation.lastReply?.pendingCalls.isEmpty == true { await answer(continuing: conversation.lastReply) }
  }

  /// Marks an action of a card as taken. Returns false if it was already, or is not there: do not send it then.
  public func take(action: Card.Action.ID, ofCard card: Card.ID, inReply id: Reply.ID) async -> Bool {
    guard let turn, turn.id == id else {
      return conversation.changeReply(id) { $0.take(action: action, ofCard: card) } ?? false
    }
    var shown = conversation.lastReply
    guard !claims.contains(where: { $0 == (action, card) }), shown?.take(action: action, ofCard: card) == true else {
      return false
    }
    claims.append((action, card))
    _ = await turn.live.take(action: action, ofCard: card)
    return true
  }

  private func answer(continuing continued: Reply? = nil) async {
    let live = makeLive(continued)
    let request = conversation
    let task = Task { await read(live, answering: request) }
    turn = (live.id, live, task)
    await withTaskCancellationHandler {
      await task.value
    } onCancel: {
      task.cancel()
    }
  }

  private func read(_ live: LiveReply, answering request: Conversation) async {
    // It is not waited for, so that a source that ignores cancellation cannot keep the reply from stopping.
    let asking = Task { [source] in await live.ask { try await source(request, live) } }
    for await reply in await live.updates() where !reply.isFinal { show(reply) }
    await live.cancel()
    asking.cancel()
    var last = await live.reply
    for claim in claims { _ = last.take(action: claim.action, ofCard: claim.card) }
    claims = []
    turn = nil
    show(last)
  }

  private func show(_ reply: Reply) {
    if conversation.lastReply?.id == reply.id {
      conversation.messages[conversation.messages.count - 1] = .reply(reply)
    } else {
      conversation.messages.append(.reply(reply))
    }
  }
}

extension LiveReply {
  /// Runs a host's source, and fails the reply if that leaves it open.
  fileprivate func ask(_ source: @Sendable () async throws -> Void) async {
    var failure = Failure(.cutOff, message: "the source gave no response")
    do {
      try await source()
    } catch {
      failure = error as? Failure ?? Failure(connectionError: error)
    }
    add([.failure(failure), .end])
  }
}
