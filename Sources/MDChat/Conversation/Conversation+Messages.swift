import MDBytes
import StreamWire

extension Conversation {
  /// Messages in order. It works as an array does, but a change anywhere costs little even while a copy is kept.
  public struct Messages: Sendable {
    package var entries = Rope<Entry>()

    /// No messages.
    public init() {}

    /// It searches from the end, where most changes are.
    func index(of id: Message.ID) -> Int? { lastIndex { $0.id == id } }
  }

  /// A message, with what its conversation knows beside it.
  package struct Entry: Weighted {
    package enum Origin: Sendable {
      case unknown, live, history
    }

    /// How it stands with a request for another version of a reply, which has had no content.
    package struct Attempt: Hashable, Sendable {
      package var status: Reply.Status
      package var failure: WireEvent.Failure?
    }

    package var message: Message
    package var origin = Origin.unknown
    package var attempt: Attempt?
    /// Set while a reply has not come to its end, and its server could go on with it.
    var resumption: Resumption?

    package var weight: Int { 0 }

    var reply: Reply? {
      if case .reply(let reply) = message { reply } else { nil }
    }

    var prompt: Prompt? {
      if case .user(let prompt) = message { prompt } else { nil }
    }

    /// Nil if it is a prompt.
    @discardableResult
    mutating func changeReply<Result>(_ change: (inout Reply) -> Result) -> Result? {
      guard var reply else { return nil }
      // With no second owner, the reply is changed in place.
      message = .user(Prompt("", id: ""))
      defer { message = .reply(reply) }
      return change(&reply)
    }

    mutating func changePrompt(_ change: (inout Prompt) -> Void) {
      guard var prompt else { return }
      change(&prompt)
      message = .user(prompt)
    }
  }
}

extension Conversation.Messages: RandomAccessCollection, MutableCollection, RangeReplaceableCollection {
  /// Zero.
  public var startIndex: Int { 0 }
  /// The number of messages.
  public var endIndex: Int { entries.endIndex }

  /// - Complexity: O(log n).
  public subscript(index: Int) -> Conversation.Message {
    get { entries[index].message }
    set { entries.change(at: index) { $0 = Conversation.Entry(message: newValue) } }
  }

  /// - Complexity: O(log n) for each message that goes or comes.
  public mutating func replaceSubrange(_ range: Range<Int>, with messages: some Collection<Conversation.Message>) {
    replace(range, with: messages.map { Conversation.Entry(message: $0) })
  }

  /// Returns those that have gone.
  @discardableResult
  mutating func replace(_ range: Range<Int>, with new: [Conversation.Entry]) -> [Conversation.Entry] {
    let old = range.reversed().map { entries.remove(at: $0) }
    for (index, entry) in zip(range.lowerBound..., new) { entries.insert(entry, at: index) }
    return old.reversed()
  }
}

extension Conversation.Messages: Hashable, ExpressibleByArrayLiteral {
  /// These messages, oldest first.
  public init(arrayLiteral messages: Conversation.Message...) {
    self.init(messages)
  }

  /// It passes over what two versions share.
  public static func == (left: Self, right: Self) -> Bool {
    guard left.count == right.count else { return false }
    let stretches = left.entries.stretches(differingFrom: right.entries, oldCount: right.count)
    guard stretches.allSatisfy({ $0.old == $0.new }) else { return left.elementsEqual(right) }
    return stretches.allSatisfy { left[$0.new].elementsEqual(right[$0.old]) }
  }

  /// Hashes a part of what equality compares.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(count)
    hasher.combine(last)
  }
}
