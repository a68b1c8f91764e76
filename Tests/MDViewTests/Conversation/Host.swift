import Foundation
import MDChat
import MDView
import StreamWire
import TestSupport
import Testing

/// A conversation, a scripted server behind it, and a front that knows only the edits.
final class Host {
  enum Response: Sendable {
    case events([WireEvent])
    case refusal(WireEvent.Failure)
    /// It stays open until its events end.
    case open(AsyncStream<WireEvent>)
    /// The source only posts the prompt.
    case silence

    static func text(_ text: String) -> Response { .events([.text(text)]) }
    static let unavailable = Response.refusal(WireEvent.Failure(.http(503)))
  }

  let chat: LiveConversation
  var presentation = Presentation()
  var front = Front()
  /// Of the last call of ``show()``.
  private(set) var changes = Presentation.Changes.none
  private(set) var said: [String] = []
  private var announcer = Announcer(for: Presentation())
  private let asked = Locked<[Conversation]>([])

  /// Each request gets the next response.
  init(_ conversation: Conversation = Conversation(), responses: [Response] = []) {
    let rest = Locked(responses)
    chat = LiveConversation(conversation, clock: SkippingClock()) { [asked] request, live in
      asked.withLock { $0.append(request) }
      switch rest.withLock({ $0.isEmpty ? nil : $0.removeFirst() }) {
      case .events(let events): await live.receive(events: source(events))
      case .open(let events): await live.receive(events: events)
      case .refusal(let failure): throw failure
      case .silence: return
      case nil: throw Dropped()
      }
    }
  }

  /// The texts of the messages that each request has had.
  var requests: [[String]] { asked.withLock { $0.map { $0.messages.map(\.text) } } }

  /// Brings the front up to date, and returns the text of each row that has any.
  @discardableResult
  func show(sourceLocation: SourceLocation = #_sourceLocation) async -> [String] {
    let conversation = await chat.conversation
    changes = presentation.update(to: conversation)
    front.apply(changes)
    said += announcer.announcement(of: changes)?.components(separatedBy: "\n") ?? []
    var fresh = Presentation()
    #expect(
      front.fault(beside: fresh.update(to: conversation), following: presentation) == nil,
      sourceLocation: sourceLocation)
    return front.rows.map(\.text).filter { !$0.isEmpty }
  }

  func wait(until isReached: @Sendable (Conversation) -> Bool) async {
    for await conversation in await chat.updates() where isReached(conversation) { return }
  }

  func wait(for text: String) async {
    await wait { $0.messages.contains { $0.text.contains(text) } }
  }

  func id(_ index: Int) async -> String { await chat.conversation.messages[index].id }

  /// The conversation as the next launch would find it.
  func saved() async throws -> Conversation {
    try JSONDecoder().decode(Conversation.self, from: JSONEncoder().encode(await chat.conversation))
  }
}

extension Presentation.Changes {
  fileprivate static var none: Self {
    var presentation = Presentation()
    return presentation.update(to: Conversation())
  }

  var messageIDs: Set<String> { Set(rowEdits.map(\.row.id.message)) }
}

extension Conversation.Message {
  var text: String {
    switch self {
    case .user(let prompt): prompt.text
    case .reply(let reply): reply.text
    }
  }

  static func user(_ text: String) -> Self { .user(Conversation.Prompt(text, id: text)) }
  static func reply(_ text: String) -> Self { .reply(Reply(id: text, parts: [.init(content: .text(.init(text)))])) }

  /// A prompt and its reply for each number.
  static func turns(_ numbers: Range<Int>) -> [Self] { numbers.flatMap { [.user("q\($0)"), .reply("Answer \($0).")] } }
}
