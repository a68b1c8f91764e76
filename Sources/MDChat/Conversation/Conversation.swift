/// The user's messages and the replies, in order. ``LiveConversation`` keeps one going.
public struct Conversation: Sendable {
  /// One turn.
  @nonexhaustive
  public enum Message: Identifiable, Hashable, Sendable {
    case user(Prompt)
    case reply(Reply)

    /// That of its prompt or its reply.
    public var id: String {
      switch self {
      case .user(let prompt): prompt.id
      case .reply(let reply): reply.id
      }
    }
  }

  /// Those on show. Each needs an id of its own.
  public var messages: Messages
  /// Whether a model has been asked and has not finished, so that a front should offer to stop it.
  public internal(set) var isAnswering = false

  /// For each message that has versions, the ids of them all, oldest first.
  var versionIDs: [Message.ID: [Message.ID]] = [:]
  /// Each version that is not on show, and then the messages that followed it.
  var branches: [Message.ID: [Entry]] = [:]

  /// A conversation of these messages, oldest first.
  public init(messages: some Sequence<Message> = []) {
    self.messages = Messages(messages)
  }

  /// The last message, if that is a reply.
  public var lastReply: Reply? { messages.entries.tip?.reply }

  /// Who answers the user now.
  public var speaker: Reply.Speaker { speaker(before: messages.count) }

  /// Whether the last reply has failed or was stopped, or the last prompt has none.
  public var canRetry: Bool {
    guard !isAnswering, let last = messages.entries.tip else { return false }
    guard let reply = last.reply else { return last.prompt?.delivery == .failed || speaker == .model }
    return reply.isFinal && reply.status != .finished
  }

  /// Whether the last reply was saved in flight or has lost its connection, so that ``LiveConversation/resume(_:)`` works.
  public var canResume: Bool { lastReply?.isFinal == true && messages.entries.tip?.resumption != nil }

  /// The one on show with this id.
  public func message(_ id: Message.ID) -> Message? { messages.index(of: id).map { messages[$0] } }

  func speaker(before end: Int) -> Reply.Speaker {
    messages.entries[..<end].reversed().lazy.compactMap { $0.reply?.list.knownSpeaker }.first ?? .model
  }

  /// Whoever has the floor keeps it, though the messages that gave it to them are hidden or removed.
  mutating func keepingSpeaker(_ change: (inout Conversation) -> Void) {
    let before = speaker
    change(&self)
    guard let last = messages.entries.lastIndex(where: { $0.reply != nil }) else { return }
    changeReply(at: last) { $0.list.knownSpeaker = before }
  }

  /// Nil if no such message is on show.
  @discardableResult
  mutating func change<Result>(_ id: Message.ID, _ change: (inout Entry) -> Result) -> Result? {
    messages.index(of: id).map { messages.entries.change(at: $0, change) }
  }

  /// With all that has arrived of the replies in flight, and waits to be shown.
  var withBacklog: Conversation {
    var whole = self
    for (index, entry) in zip(0..., messages.entries) {
      guard var backlog = entry.resumption?.backlog else { continue }
      for event in backlog.take(at: nil) { whole.apply(event, toReplyAt: index) }
      whole.messages.entries.change(at: index) { entry in
        entry.resumption = entry.reply?.status == .finished ? nil : entry.resumption?.withoutBacklog
      }
    }
    return whole
  }

  /// What a model is to go on from: the messages before an index.
  func request(upTo end: Int) -> Conversation {
    var request = self
    request.messages.removeSubrange(end...)
    return request
  }
}

extension Conversation: Hashable {
  /// Compares the messages and their versions.
  public static func == (left: Conversation, right: Conversation) -> Bool {
    guard left.messages == right.messages, left.versionIDs == right.versionIDs else { return false }
    return left.branches.mapValues { $0.map(\.message) } == right.branches.mapValues { $0.map(\.message) }
  }

  /// Hashes a part of what equality compares.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(messages)
  }
}
