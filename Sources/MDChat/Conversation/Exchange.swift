import StreamWire

/// Folds what one source gives into a conversation.
///
/// A reply is a draft until there is something to show of it. A source that stays open writes several: a server's
/// pushes make one for each turn, and a person's words make a new one after each message of the user.
struct Exchange: Sendable {
  enum Purpose: Equatable {
    /// Its reply stands right after this message.
    case answer(to: Conversation.Message.ID)
    case version(of: Reply.ID)
    case continuation(of: Reply.ID)
    case push
  }

  private enum Target {
    case draft(Reply)
    case shown(Reply.ID)
  }

  /// Whether it reads what a server pushes, and so outlives each answer.
  let isListener: Bool
  /// Set if it has asked for another version of this reply, and the server is to push that.
  private(set) var unansweredVersion: Reply.ID?
  private var purpose: Purpose
  /// The last message when it asked for a version. Those that come after it belong to whichever version is on show.
  private var lastOldMessage: Conversation.Message.ID?
  /// False while it waits for its turn.
  private(set) var hasStarted = false
  /// Whether the server's answers come in some other way, so that an empty response is none.
  var mayBeSilent = false
  private var target: Target
  private var hasContent = false
  private var resumption = Resumption()
  private var newIDs: [Reply.ID] = []
  /// The prompt that it carries, until that is known to have arrived or not.
  private var undelivered: Conversation.Prompt.ID?
  private let makeReply: @Sendable (_ id: Reply.ID?) -> Reply

  init(_ purpose: Purpose, replyID: Reply.ID, makeReply: @escaping @Sendable (Reply.ID?) -> Reply) {
    self.purpose = purpose
    isListener = purpose == .push
    self.makeReply = makeReply
    target = .draft(makeReply(replyID))
    if case .answer(let prompt) = purpose { undelivered = prompt }
  }

  /// That of its reply, once that is on show.
  var shownID: Reply.ID? {
    if case .shown(let id) = target { id } else { nil }
  }

  /// The message on show that it writes, or stands in for.
  var subject: Conversation.Message.ID? {
    if let shownID { return shownID }
    switch purpose {
    case .answer(let id), .version(let id), .continuation(let id): return id
    case .push: return nil
    }
  }

  /// Whether a model is at work for it, and not a person, whom nobody interrupts.
  func isModelAtWork(in conversation: Conversation) -> Bool { !isListener && isModelSpeaking(in: conversation) }

  /// Those of the replies that it has put on show since the last call.
  mutating func takeNewIDs() -> [Reply.ID] { exchange(&newIDs, with: []) }

  /// Returns what to ask the model. Nil if what it was to answer has gone.
  mutating func start(in conversation: inout Conversation) -> Conversation? {
    hasStarted = true
    guard purpose != .push else { return conversation }
    guard let subject, let index = conversation.messages.index(of: subject) else { return nil }
    if isVersionDue {
      lastOldMessage = conversation.messages.last?.id
      note(.waiting, in: &conversation)
      return conversation.request(upTo: index)
    }
    let request = conversation.request(upTo: index + 1)
    if purpose == .continuation(of: subject) {
      target = .shown(subject)
      hasContent = true
      conversation.changeReply(at: index) { $0.resume() }
    } else if request.speaker == .model {
      _ = show(in: &conversation)
    }
    return request
  }

  /// Makes the next turn that is pushed a version of a reply, unless one has begun already.
  mutating func expect(versionOf id: Reply.ID, in conversation: inout Conversation) {
    guard shownID == nil else { return }
    purpose = .version(of: id)
    _ = start(in: &conversation)
  }

  mutating func apply(_ step: LiveReply.Step, to conversation: inout Conversation) {
    resumption = step.resumption
    for event in step.events { apply(event, to: &conversation) }
    if let (old, new) = step.rewrite { change(in: &conversation) { $0.replaceText(old, with: new) } }
    guard case .shown(let id) = target else {
      return note(step.isReconnecting ? .reconnecting : .waiting, in: &conversation)
    }
    conversation.change(id) { entry in
      entry.resumption = step.resumption
      entry.changeReply { $0.isReconnecting = step.isReconnecting }
    }
  }

  /// Ends the reply in hand. Later content starts another, at the end of the conversation.
  mutating func endReply(isStopped: Bool, in conversation: inout Conversation) {
    let isCancelled = isStopped && isModelSpeaking(in: conversation)
    let ended = change(in: &conversation) { reply in
      if isCancelled { reply.cancel() } else { reply.apply(.end) }
      return reply
    }
    if let ended { settle(ended, in: &conversation) }
    let isDelivered = hasStarted && ended?.failure == nil
    deliver(isDelivered ? .sent : .failed, in: &conversation)
    purpose = .push
    target = .draft(makeReply(nil))
    hasContent = false
  }

  private mutating func apply(_ event: WireEvent, to conversation: inout Conversation) {
    if event == .end || (event == .turnEnd && (isListener || purpose == .push)) {
      return endReply(isStopped: false, in: &conversation)
    }
    guard event.isContent else {
      change(in: &conversation) { $0.apply(event) }
      return
    }
    guard let index = show(in: &conversation) else { return }
    hasContent = true
    deliver(.sent, in: &conversation)
    conversation.apply(event, toReplyAt: index)
  }

  /// Whether it has still to take the place of the reply that is its subject.
  private var isVersionDue: Bool { purpose == subject.map(Purpose.version) }

  private func isModelSpeaking(in conversation: Conversation) -> Bool {
    guard let index = subject.flatMap(conversation.messages.index) else { return false }
    return conversation.speaker(before: isVersionDue ? index : index + 1) == .model
  }

  /// Gives the draft its place. Returns the index of the reply.
  private mutating func show(in conversation: inout Conversation) -> Int? {
    let index = subject.flatMap(conversation.messages.index)
    guard case .draft(var reply) = target else { return index }
    let isVersion = index != nil && isVersionDue
    let place = index.map { isVersion ? $0 : $0 + 1 } ?? conversation.messages.count
    reply.list.knownSpeaker = conversation.speaker(before: place)
    reply.timestamp = makeReply(nil).timestamp
    let entry = Conversation.Entry(message: .reply(reply), origin: .live, resumption: Resumption())
    if isVersion {
      conversation.carryingMessages(after: lastOldMessage) { $0.fork(at: place, to: entry) }
    } else {
      conversation.messages.entries.insert(entry, at: place)
    }
    target = .shown(reply.id)
    newIDs.append(reply.id)
    return place
  }

  /// Decides what stays on show of a reply that has ended.
  private mutating func settle(_ reply: Reply, in conversation: inout Conversation) {
    if case .version(let old) = purpose { return settle(reply, asVersionOf: old, in: &conversation) }
    if reply.failure != nil { _ = show(in: &conversation) }
    guard case .shown = target, let index = conversation.messages.index(of: reply.id) else { return }
    let isSilent = mayBeSilent || purpose == .push || conversation.speaker(before: index) != .model
    let isEmpty = reply.partCount == 0 && reply.status == .finished
    if isEmpty, isSilent {
      conversation.messages.remove(at: index)
    } else {
      keepResumption(of: reply, in: &conversation)
    }
  }

  private mutating func settle(_ reply: Reply, asVersionOf old: Reply.ID, in conversation: inout Conversation) {
    keepResumption(of: reply, in: &conversation)
    let isEmpty = !hasContent && reply.status == .finished
    let isLeftToListener = isEmpty && mayBeSilent && !isListener
    if isLeftToListener, conversation.messages.last?.id == lastOldMessage { unansweredVersion = old }
    let failure =
      reply.failure ?? (isEmpty && !isLeftToListener ? Failure(.server, message: "the answer was empty") : nil)
    if failure != nil, let version = conversation.version(of: old) {
      conversation.carryingMessages(after: reply.id) { $0.select(version: version.index, of: old) }
    }
    conversation.change(old) { $0.attempt = failure.map { .init(status: .failed, failure: $0) } }
  }

  private func keepResumption(of reply: Reply, in conversation: inout Conversation) {
    let hasDropped = hasContent && reply.failure?.isRetryable == true
    conversation.change(reply.id) { $0.resumption = hasDropped ? resumption.withoutBacklog : nil }
  }

  /// Shows under a reply how the request for another version stands.
  private func note(_ status: Reply.Status, in conversation: inout Conversation) {
    guard hasStarted, case .version(let old) = purpose else { return }
    conversation.change(old) { $0.attempt = .init(status: status) }
  }

  private mutating func deliver(_ delivery: Conversation.Prompt.Delivery, in conversation: inout Conversation) {
    guard let id = undelivered.take() else { return }
    conversation.setDelivery(delivery, ofPrompt: id)
  }

  /// Nil if the reply has been removed.
  @discardableResult
  private mutating func change<Result>(in conversation: inout Conversation, _ change: (inout Reply) -> Result)
    -> Result?
  {
    switch target {
    case .shown(let id): return conversation.change(id) { $0.changeReply(change) }.flatMap { $0 }
    case .draft(var reply):
      defer { target = .draft(reply) }
      return change(&reply)
    }
  }
}
