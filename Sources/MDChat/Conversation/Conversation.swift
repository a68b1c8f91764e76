/// The user's messages and the replies, in order. ``LiveConversation`` keeps one going.
public struct Conversation: Hashable, Sendable {
  /// What the user has said.
  public struct Prompt: Identifiable, Hashable, Sendable {
    /// Unique within its conversation.
    public let id: String
    /// As it was typed.
    public let text: String

    /// Its id is random unless one is given.
    public init(_ text: String, id: String? = nil) {
      self.id = id ?? Reply.randomID()
      self.text = text
    }
  }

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

  /// Each needs an id of its own. A reply that takes the place of another needs a new one.
  public var messages: [Message]

  /// A conversation of these messages, oldest first.
  public init(messages: [Message] = []) {
    self.messages = messages
  }

  /// The last message, if that is a reply.
  public var lastReply: Reply? {
    if case .reply(let reply) = messages.last { reply } else { nil }
  }

  /// Whether the last reply has failed or was stopped, or the last prompt has none.
  public var canRetry: Bool {
    guard let lastReply else { return !messages.isEmpty }
    return lastReply.isFinal && lastReply.status != .finished
  }

  /// Nil if there is no such reply.
  mutating func changeReply<Result>(_ id: Reply.ID, _ change: (inout Reply) -> Result) -> Result? {
    guard let index = messages.lastIndex(where: { $0.id == id }), case .reply(var reply) = messages[index] else {
      return nil
    }
    defer { messages[index] = .reply(reply) }
    return change(&reply)
  }
}
