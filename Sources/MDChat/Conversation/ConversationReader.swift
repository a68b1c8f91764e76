import StreamMarkdown
import StreamWire

/// Reads the conversations that other programs have saved, as `mdstream` does: the logs of coding agents, the exports of
/// chats, lists of `messages` and the results of batches.
///
/// Give it a file in pieces. It holds one conversation at a time.
public struct ConversationReader: Sendable {
  /// One conversation of a file.
  public struct Found: Sendable {
    /// Nil if the file gives none.
    public let title: String?
    /// Its prompts and replies. A message of anyone else, such as the system, is a reply whose author is `system`.
    public internal(set) var conversation = Conversation()
  }

  /// What could not be read, though reading went on.
  public private(set) var warnings: [String] = []
  /// Set if the file is of no known kind, or could not be read to its end.
  public private(set) var failure: WireEvent.Failure?

  private let dialect: Dialect
  private var start: TranscriptStart? = TranscriptStart(isAtHand: true, takesResponses: true)
  private var decoder: TranscriptDecoder?
  private var open: Found?
  private var message: (role: Transcript.Role, events: [WireEvent])?

  /// A reader for one file, whose replies are read in `dialect`.
  public init(dialect: Dialect = .chat) {
    self.dialect = dialect
  }

  /// Returns the conversations that these bytes complete.
  public mutating func read(_ bytes: some Collection<UInt8>) -> [Found] { read(Array(bytes), isLast: false) }

  /// Returns the last conversations.
  public mutating func finish() -> [Found] { read([], isLast: true) + endConversation() }

  private mutating func read(_ bytes: [UInt8], isLast: Bool) -> [Found] {
    var bytes = bytes
    if start != nil {
      guard let verdict = start?.read(bytes, isLast: isLast) else { return [] }
      if case .saved(let found) = verdict { decoder = found }
      bytes = start.take()?.held ?? []
    }
    let items = decoder?.decode(bytes, isLast: isLast) ?? []
    failure = decoder.map(\.failure) ?? Failure(.unknownFormat, message: "this is no saved conversation")
    return items.flatMap { read($0) }
  }

  private mutating func read(_ item: Transcript.Item) -> [Found] {
    switch item {
    case .conversation(let title, _):
      defer { open = Found(title: title) }
      return endConversation()
    case .speaker(let role):
      endMessage()
      message = (role, [])
    case .event(let event): message?.events.append(event)
    case .warning(let text): warnings.append(text)
    }
    return []
  }

  private mutating func endConversation() -> [Found] {
    endMessage()
    return open.take().map { [$0] } ?? []
  }

  private mutating func endMessage() {
    guard let (role, events) = message.take() else { return }
    guard role != .user else { return open?.conversation.messages.append(.user(Self.prompt(of: events))) ?? () }
    var reply = Reply(dialect: dialect)
    for event in events + [.end] { reply.apply(event) }
    if role != .model {
      reply = Reply(parts: reply.parts.map { .init(author: .system, content: $0.content) }, dialect: dialect)
    }
    open?.conversation.messages.append(.reply(reply))
  }

  private static func prompt(of events: [WireEvent]) -> Conversation.Prompt {
    let texts = events.compactMap { if case .text(let text) = $0 { text } else { nil } }
    let files = events.compactMap { if case .attachment(let file) = $0 { file } else { nil } }
    return Conversation.Prompt(texts.joined(separator: "\n\n"), attachments: files)
  }
}
