import MDBytes
import MDJSON

/// What the readers of saved conversations write to: titles, speakers, and the events of each message.
package struct Transcript: Sendable {
  package enum Role: Equatable, Sendable {
    case user, model
    /// Such as the system, by the name that the file gives it.
    case other(String)
  }

  package enum Item: Equatable, Sendable {
    /// Starts a conversation. Its date is `YYYY-MM-DD`.
    case conversation(title: String?, date: String?)
    /// Starts a message.
    case speaker(Role)
    case event(WireEvent)
    /// Something of the file could not be read, and reading went on.
    case warning(String)
  }

  /// A string with this many spaces is more than a name or a path.
  private static let proseSpaceCount = 3
  private static let proseKeys = Set(words: "text content message prompt response answer output")

  /// False for a reader of titles and prompts, which is spared the work of the answers.
  var wantsAnswers = true
  private var items: [Item] = []
  private var role: Role?
  private var isInConversation = false
  private var unreadKinds: Set<String> = []

  mutating func take() -> [Item] { items.take() }

  mutating func startConversation(title: String? = nil, date: JSON = .missing) {
    items.append(.conversation(title: title?.isEmpty == false ? title : nil, date: Self.day(of: date)))
    isInConversation = true
    role = nil
  }

  /// For a log, whose records are all of one conversation.
  mutating func ensureConversation(title: String? = nil, date: JSON = .missing) {
    if !isInConversation { startConversation(title: title, date: date) }
  }

  /// Adds a whole message. One with nothing in it is left out.
  mutating func addMessage(_ events: [WireEvent], by role: Role) {
    guard !events.isEmpty else { return }
    // All that a model does between two prompts is one message.
    if role != .model { endMessage() }
    for event in events { add(event, by: role) }
  }

  mutating func add(_ event: WireEvent, by role: Role = .model) {
    ensureConversation()
    if role != self.role { items.append(.speaker(role)) }
    self.role = role
    if wantsAnswers || role == .user { items.append(.event(event)) }
  }

  /// What comes next is another message, even of the same speaker.
  mutating func endMessage() {
    role = nil
  }

  /// Adds what a provider's whole response holds, as a message of its own.
  mutating func add(response: JSON) {
    endMessage()
    var decoder = WireDecoder()
    let events = decoder.decode(response.source.utf8) + decoder.finish()
    for event in events where event != .end { add(event) }
  }

  /// Tells of what happened between two messages, without starting one.
  mutating func note(_ text: String) {
    add(.note(text), by: role ?? .model)
  }

  mutating func warn(_ message: String) {
    items.append(.warning(message))
  }

  /// Passes over a record or a block of an unknown kind, and says so once if it seems to hold words.
  mutating func skip(_ value: JSON, ofKind kind: String?) {
    let kind = kind ?? "unnamed"
    guard !unreadKinds.contains(kind), Self.holdsProse(value, depth: 0) else { return }
    unreadKinds.insert(kind)
    warn("text of the unknown kind '\(kind)' was left out")
  }

  private static func holdsProse(_ value: JSON, depth: Int) -> Bool {
    guard depth < 6 else { return false }
    if let text = value.string { return text.utf8.count { $0 == .space } >= proseSpaceCount }
    let hasText = value.members.contains { proseKeys.contains($0.key) && $0.value.string?.isEmpty == false }
    return hasText || (value.members.map(\.value) + value.elements).contains { holdsProse($0, depth: depth + 1) }
  }

  /// From a time in ISO 8601, or in seconds since 1970.
  private static func day(of time: JSON) -> String? {
    if let text = time.string {
      return text.utf8.count >= 10 && text.utf8.first?.isDigit == true ? String(text.prefix(10)) : nil
    }
    guard let seconds = Int(time.source.prefix { $0 != "." }), (0..<1 << 37).contains(seconds) else { return nil }
    var (year, day) = (1970, seconds / 86_400)
    func lengths(in year: Int) -> [Int] {
      let isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
      return [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    }
    while day >= lengths(in: year).reduce(0, +) {
      day -= lengths(in: year).reduce(0, +)
      year += 1
    }
    var month = 0
    while day >= lengths(in: year)[month] {
      day -= lengths(in: year)[month]
      month += 1
    }
    return [year, month + 1, day + 1].map { ($0 < 10 ? "0" : "") + String($0) }.joined(separator: "-")
  }
}

/// Reads the records of one kind of file.
protocol TranscriptReader: Sendable {
  init()

  /// - Parameter record: The first of the file, which may be only its start.
  static func recognises(_ record: JSON) -> Bool

  mutating func read(_ record: JSON, into transcript: inout Transcript)
}

extension Transcript {
  /// The nodes from a tree's root to one of its leaves. A loop ends where it closes.
  static func branch(to leaf: String?, among nodes: [String: JSON], parent: (JSON) -> JSON) -> [JSON] {
    var rest = nodes
    var branch: [JSON] = []
    var id = leaf
    while let node = id.flatMap({ rest.removeValue(forKey: $0) }) {
      branch.append(node)
      id = parent(node).string
    }
    return branch.reversed()
  }
}
