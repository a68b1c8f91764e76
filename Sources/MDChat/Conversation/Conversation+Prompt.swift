import StreamWire

extension Conversation {
  /// What the user has said.
  public struct Prompt: Identifiable, Hashable, Sendable {
    /// How far a prompt has come on its way to the server.
    @nonexhaustive
    public enum Delivery: Hashable, Sendable {
      case sending, sent
      /// No answer began. ``LiveConversation/retry(_:)`` sends it again.
      case failed
    }

    /// Unique within its conversation.
    public let id: String
    /// As it was typed.
    public internal(set) var text: String
    /// When it was written, in seconds since 1970. `MDFoundation` gives it as `date`.
    public var timestamp: Double?
    /// The files that go with it. The host uploads them.
    public var attachments: [WireEvent.Attachment]
    /// A ``LiveConversation`` keeps it up to date.
    public var delivery = Delivery.sent
    /// Set if it tells the server of a card's action. It holds no password.
    public var submission: Card.Submission?

    /// Its id is random unless one is given.
    public init(_ text: String, id: String? = nil, timestamp: Double? = nil, attachments: [WireEvent.Attachment] = []) {
      self.id = id ?? Reply.randomID()
      self.text = text
      self.timestamp = timestamp
      self.attachments = attachments
    }
  }
}
