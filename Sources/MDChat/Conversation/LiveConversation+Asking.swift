import StreamWire

/// The ways in which replies come.
extension LiveConversation {
  /// Adds the user's message, and reads the reply.
  public func send(_ text: String, interrupting: Bool = true) async {
    await send(Conversation.Prompt(text), interrupting: interrupting)
  }

  /// Adds the user's message, and reads the reply.
  ///
  /// A model that is answering is stopped. If `interrupting` is false, the prompt shows at once instead, and is sent when
  /// that reply has ended.
  public func send(_ prompt: Conversation.Prompt, interrupting: Bool = true) async {
    if interrupting { await stop() }
    guard index(ofKnown: prompt.id) == nil else { return await retry(prompt.id) }
    append(entry(sending: prompt))
    await run(.answer(to: prompt.id), source: source)
  }

  /// Sends a new version of a prompt. The old one keeps its answer and its later turns, as another version.
  ///
  /// A person has read the old one, so during a handoff it is sent as a new message.
  public func send(_ prompt: Conversation.Prompt, replacing id: Conversation.Prompt.ID) async {
    guard conversation.speaker == .model, conversation.indexOfVersion(of: id) != nil else { return await send(prompt) }
    await stop()
    guard !knownIDs.contains(prompt.id), let index = conversation.indexOfVersion(of: id) else { return }
    endReplies(from: index)
    knownIDs.insert(prompt.id)
    conversation.fork(at: index, to: entry(sending: prompt))
    await run(.answer(to: prompt.id), source: source)
  }

  /// Asks again for the last reply, if ``Conversation/canRetry`` holds.
  public func retry() async {
    guard conversation.canRetry, let last = conversation.messages.last else { return }
    await retry(last.id)
  }

  /// Sends again a prompt that has no answer, or asks again for a reply. The later messages stay where they are, unless
  /// the reply had content: that is a case for ``regenerate(_:)``.
  public func retry(_ id: Conversation.Message.ID) async {
    guard var index = conversation.messages.index(of: id) else { return }
    let entries = conversation.messages.entries
    if let reply = entries[index].reply {
      guard reply.isFinal else { return }
      guard reply.isEmptyAttempt, index > 0, entries[index - 1].prompt != nil else { return await regenerate(id) }
      index -= 1
    }
    guard let prompt = entries[index].prompt, prompt.delivery != .sending else { return }
    // Its action was released when it failed, and the reader may have taken another since.
    let isOvertaken = prompt.submission.flatMap { conversation.card($0.card)?.canTake($0.action.id) } == false
    guard prompt.delivery == .sent || !isOvertaken else { return }
    if let next = entries.dropFirst(index + 1).first?.reply {
      guard next.isEmptyAttempt || prompt.delivery == .failed else { return }
      if next.isEmptyAttempt { conversation.messages.remove(at: index + 1) }
    }
    conversation.setDelivery(.sending, ofPrompt: prompt.id)
    await run(.answer(to: prompt.id), source: source)
  }

  /// Asks for another version of a reply.
  ///
  /// The reply and the turns after it stay on show until the new one has content, and come back if that fails. They are
  /// then one of its ``Conversation/versions(of:)``.
  ///
  /// It does nothing during a handoff, when no model answers.
  public func regenerate(_ id: Reply.ID) async {
    guard conversation.speaker == .model, conversation.indexOfVersion(of: id) != nil else { return }
    await stop()
    guard let index = conversation.indexOfVersion(of: id), let reply = conversation.messages.entries[index].reply else {
      return
    }
    let followsPrompt = index > 0 && conversation.messages.entries[index - 1].prompt != nil
    if reply.isEmptyAttempt, followsPrompt { return await retry(reply.id) }
    endReplies(from: index)
    await run(.version(of: reply.id), source: source)
  }

  /// Gives one of the last reply's ``Reply/pendingCalls`` its result. Once all have one, that reply goes on.
  public func setResult(_ result: Reply.ToolCall.Result, ofCall id: String) async {
    guard let index = conversation.messages.entries.lastIndex(where: { $0.reply != nil }) else { return }
    guard let reply = conversation.messages.entries[index].reply, reply.pendingCalls.contains(where: { $0.id == id })
    else { return }
    conversation.changeReply(at: index) { $0.setResult(result, ofCall: id) }
    guard reply.pendingCalls.count == 1 else { return publish() }
    await run(.continuation(of: reply.id), source: source)
  }

  /// Goes on with the last reply from where it broke off, if ``Conversation/canResume`` holds.
  ///
  /// - Parameter source: Opens the response again, as the `reconnect` closure of a `receive` method would.
  public func resume(
    _ source: @escaping @Sendable (Conversation, LiveReply, LiveReply.ResumePoint) async throws -> Void
  ) async {
    guard conversation.canResume, let reply = conversation.lastReply else { return }
    guard var resumption = conversation.messages.entries.tip?.resumption else { return }
    resumption.text = reply.text
    conversation.messages[conversation.messages.count - 1] = .reply(reply.reopened)
    conversation.change(reply.id) { [resumption] in ($0.origin, $0.resumption) = (.live, resumption) }
    await run(.continuation(of: reply.id), from: resumption) { [point = resumption.point] conversation, live in
      try await source(conversation.request(upTo: conversation.messages.count - 1), live, point)
    }
  }

  /// Reads what a server pushes, until the events end or the task is cancelled. Each turn becomes a reply.
  ///
  /// `reconnect` opens the source again, after it has thrown.
  public func receive<Input: AsyncSequence & Sendable>(events: Input, reconnect: LiveReply.Reconnect<Input>? = nil)
    async
  where Input.Element == WireEvent {
    await run(.push) { _, live in await live.receive(turns: events, reconnect: reconnect) }
  }

  /// Takes an action of a card. Nil if it cannot be taken, as when it or a rival has been.
  ///
  /// An action for the host is only returned, and is `loading` until ``setState(_:ofAction:inCard:)`` says otherwise.
  /// Any other is sent as a prompt, without the values of passwords, and is `done` or `failed` as that is.
  ///
  /// `values` holds what the reader has entered, by the id of each input.
  @discardableResult
  public func submit(action: Card.Action.ID, ofCard id: Card.ID, values: [Card.Input.ID: String] = [:]) async -> Card
    .Submission?
  {
    guard let card = conversation.card(id), let submission = card.submission(of: action, values: values) else {
      return nil
    }
    guard card.canTake(action) else { return nil }
    setState(.loading, ofAction: action, inCard: id)
    if let prompt = card.prompt(for: submission) { await send(prompt, interrupting: false) }
    return submission
  }

  private func entry(sending prompt: Conversation.Prompt) -> Conversation.Entry {
    var prompt = prompt
    prompt.delivery = .sending
    prompt.timestamp = prompt.timestamp ?? now?()
    return Conversation.Entry(message: .user(prompt), origin: .live)
  }
}

extension Reply {
  /// Whether it failed or was stopped before it had any content, so that nothing is lost with it.
  fileprivate var isEmptyAttempt: Bool { isFinal && partCount == 0 && status != .finished }

  /// The same reply, open at the place where it broke off.
  fileprivate var reopened: Reply {
    var reply = Reply(id: id, dialect: list.dialect, definitions: list.definitions, limits: list.limits)
    let parts = parts
    let lastText = parts.lastIndex { $0.isCutOffText }
    for (index, var part) in zip(0..., parts) {
      if case .card = part.content { part.isComplete = false }
      if index == lastText, index == parts.count - 1 || parts[(index + 1)...].allSatisfy(\.isBesideText) {
        part.isComplete = false
      }
      reply.list.skipIDs(upTo: part.id)
      reply.list.add(part)
    }
    if !parts.isEmpty { reply.splitter.restart(isAtStart: false) }
    reply.list.citations = list.citations
    reply.list.knownSpeaker = list.knownSpeaker
    reply.timestamp = timestamp
    return reply
  }
}

extension Reply.Part {
  fileprivate var isCutOffText: Bool {
    switch content {
    case .text(let markdown), .reasoning(let markdown): markdown.isCutOff
    default: false
    }
  }

  /// Whether it can come while a text goes on.
  fileprivate var isBesideText: Bool {
    switch content {
    case .source, .value, .card: true
    default: false
    }
  }
}
