import MDBytes

/// Who wrote a message.
enum Author: Hashable, Sendable {
  case model
  /// By the id of the call that started it.
  case subagent(String)
  /// The user or the system, whose words a server may echo.
  case other

  init(subagent call: String?) {
    self = call.map { .subagent($0) } ?? .model
  }

  @inline(__always) var isModel: Bool {
    if case .model = self { true } else { false }
  }

  /// Whether the words are only an echo of the input.
  @inline(__always) var isEcho: Bool {
    if case .other = self { true } else { false }
  }

  var subagent: String? {
    if case .subagent(let call) = self { call } else { nil }
  }
}

/// The messages of a stream by id, with how much each has said, so that what is sent twice shows once.
struct MessageTable: Sendable {
  /// What a copy of a message's text brings.
  enum News {
    /// These bytes at its end, which may be none.
    case more(Bytes)
    /// It is not what has been shown.
    case other
  }

  private struct Text {
    var shown = TextDigest()
    /// How far a copy that comes in pieces has got.
    var copied = TextDigest()
  }

  private struct Message {
    var author: Author
    var text = Text()
    var reasoning = Text()

    subscript(channel: Channel) -> Text {
      get { channel == .text ? text : reasoning }
      set { if channel == .text { text = newValue } else { reasoning = newValue } }
    }
  }

  /// A copy under another id is looked for among this many messages.
  private static let uncopiedLimit = 1024

  private var messages: [Message] = []
  private var indices: [String: Int] = [:]
  /// The messages whose text came in deltas, and has not come whole since.
  private var uncopied: [Int] = []

  func index(of id: String) -> Int? { indices[id] }
  func author(of index: Int) -> Author { messages[index].author }

  mutating func forget(_ id: String) {
    indices[id] = nil
  }

  /// Adds the message if it is new. It keeps its first author.
  mutating func index(of id: String, by author: Author) -> Int {
    if let index = indices[id] { return index }
    indices[id] = messages.count
    messages.append(Message(author: author))
    return messages.count - 1
  }

  mutating func add(_ delta: Bytes, to channel: Channel, of index: Int) {
    let wasEmpty = messages[index].text.shown.count == 0
    messages[index][channel].shown.add(delta)
    guard wasEmpty, messages[index].text.shown.count > 0 else { return }
    if uncopied.count == Self.uncopiedLimit { uncopied.removeFirst() }
    uncopied.append(index)
  }

  /// Takes all of a message's text so far.
  ///
  /// - Parameter mayLag: Whether a shorter text is only an old one.
  mutating func set(_ whole: Bytes, in channel: Channel, of index: Int, mayLag: Bool) -> News {
    var digest = TextDigest()
    digest.add(whole)
    if channel == .text { claimDeltas(matching: digest, for: index) }
    messages[index][channel].copied = TextDigest()
    guard digest.count < messages[index][channel].shown.count else { return copy(whole, in: channel, of: index) }
    guard !mayLag else { return .more(whole.part(..<0)) }
    messages[index][channel] = Text(shown: digest, copied: digest)
    return .other
  }

  /// Takes the next piece of a copy of a message's text.
  mutating func copy(_ piece: Bytes, in channel: Channel, of index: Int) -> News {
    var text = messages[index][channel]
    defer { messages[index][channel] = text }
    let rest = text.copied.catchUp(with: text.shown, in: piece)
    guard text.copied.count == text.shown.count else { return .more(rest) }
    let isSame = text.copied.matches(text.shown)
    text.copied.add(rest)
    if !isSame || !rest.isEmpty { text.shown = text.copied }
    return isSame ? .more(rest) : .other
  }

  /// Some frameworks give a whole message another id than its deltas had.
  private mutating func claimDeltas(matching digest: TextDigest, for index: Int) {
    let isNew = messages[index].text.shown.count == 0
    let place = uncopied.firstIndex { isNew ? messages[$0].text.shown.matches(digest) : $0 == index }
    guard let place else { return }
    let streamed = messages[uncopied.remove(at: place)]
    messages[index].text = streamed.text
  }
}
