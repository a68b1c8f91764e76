import MDBytes

/// Lets one message speak at a time. What others say meanwhile waits until that message ends, so that none is broken.
///
/// Text that belongs to no message never has the floor. Reasoning has it only against other reasoning.
struct Floor: Sendable {
  struct Speaker: Hashable, Sendable {
    /// Its index in the ``MessageTable``.
    var message: Int?
    var author = Author.model

    @inline(__always) fileprivate var isPlain: Bool { message == nil && author.isModel }
  }

  private enum Entry {
    case text([UInt8], Channel)
    case event(WireEvent)
  }

  /// Once this many bytes wait, the floor passes at the end of a block, and at four times as many at once.
  private static let waitingLimit = 256 << 10
  /// What an event counts for.
  private static let eventSize = 256

  var queue = EventQueue()
  private var holder: Speaker?
  private var holdsText = false
  private var textEnd = TextEnd()
  /// Whose words the open part holds.
  private var writer = Speaker()
  /// The message whose text, and not reasoning, was written last.
  private var lastText: Int?
  private var subagent: String?
  private var waiting: ArraySlice<(speaker: Speaker, entries: [Entry])> = []
  private var places: [Int: Int] = [:]
  private var waitingSize = 0
  private var passesAfterBlock = false

  var isHeldForText: Bool { holder != nil && holdsText }

  func isOpen(_ speaker: Speaker) -> Bool { speaker == holder || place(of: speaker) != nil }

  @inline(__always) mutating func add(_ text: Bytes, to channel: Channel, by speaker: Speaker) {
    // Most providers send one text, which has no id.
    guard holder == nil, speaker.isPlain, writer.isPlain else {
      return addAmongMessages(text, to: channel, by: speaker)
    }
    queue.add(text, to: channel)
    lastText = nil
  }

  private mutating func addAmongMessages(_ text: Bytes, to channel: Channel, by speaker: Speaker) {
    if let holder, holder != speaker {
      guard !holdsText, channel == .text else { return wait(.text(Array(text), channel), of: speaker) }
      endAllMessages()
    }
    write(text, to: channel, by: speaker)
    if passesAfterBlock || waitingSize > Self.waitingLimit, textEnd.isBetweenBlocks { pass() }
  }

  mutating func add(_ event: WireEvent, by speaker: Speaker) {
    switch event.placing {
    case .anywhere: return queue.add(event)
    case .afterAll:
      endAllMessages()
      return queue.add(event)
    case .between, .beside: break
    }
    if let holder, holder != speaker {
      // A message that has ended already must not end the one that is speaking.
      if event == .partEnd, place(of: speaker) == nil { return }
      let mayCutIn = !holdsText || (holder.author == speaker.author && textEnd.isAtRest)
      guard waiting.isEmpty, event.placing == .beside || mayCutIn else { return wait(.event(event), of: speaker) }
    }
    write(event, by: speaker)
    if holder == nil { pass() }
  }

  /// Takes back a message's text, as far as nothing has followed it. What comes next is a part of its own.
  mutating func withdrawText(of speaker: Speaker) {
    if let place = place(of: speaker) {
      waiting[place].entries.removeAll { if case .text(_, .text) = $0 { true } else { false } }
    }
    guard lastText != nil, lastText == speaker.message else { return add(.partEnd, by: speaker) }
    lastText = nil
    queue.add(.textReset)
    textEnd = TextEnd()
  }

  mutating func release(_ speaker: Speaker) {
    if holder == speaker { pass() } else if place(of: speaker) != nil { add(.partEnd, by: speaker) }
  }

  /// For a format that does not say where a message ends: ends the one that speaks, unless it is in mid-sentence.
  mutating func endMessageAtRest(unlessItIs speaker: Speaker) {
    if holder != speaker, textEnd.isAtRest { pass() }
  }

  mutating func endMessagesOutsideFence() {
    if holder != nil, textEnd.isInFence { passesAfterBlock = true } else { endAllMessages() }
  }

  mutating func endAllMessages() {
    while holder != nil { pass() }
  }

  mutating func endTurn() {
    lastText = nil
  }

  private func place(of speaker: Speaker) -> Int? {
    if let message = speaker.message { return places[message] }
    return waiting.last?.speaker == speaker ? waiting.endIndex - 1 : nil
  }

  private mutating func wait(_ entry: Entry, of speaker: Speaker) {
    if let place = place(of: speaker) {
      waiting[place].entries.append(entry)
    } else {
      if let message = speaker.message { places[message] = waiting.endIndex }
      waiting.append((speaker, [entry]))
    }
    waitingSize += Self.size(of: entry)
    if waitingSize > 4 * Self.waitingLimit { pass() }
  }

  private static func size(of entry: Entry) -> Int {
    if case .text(let text, _) = entry { text.count } else { eventSize }
  }

  /// Writes what waits, up to a message that has more to say.
  private mutating func pass() {
    holder = nil
    passesAfterBlock = false
    while holder == nil, let (speaker, entries) = waiting.popFirst() {
      if let message = speaker.message { places[message] = nil }
      for entry in entries {
        waitingSize -= Self.size(of: entry)
        switch entry {
        case .text(let text, let channel): text.withUnsafeBufferPointer { write($0, to: channel, by: speaker) }
        case .event(let event): write(event, by: speaker)
        }
      }
    }
    guard waiting.isEmpty else { return }
    waiting = []
    waitingSize = 0
  }

  private mutating func write(_ text: Bytes, to channel: Channel, by speaker: Speaker) {
    if speaker != writer { startPart(by: speaker) }
    queue.add(text, to: channel)
    if channel == .text { lastText = speaker.message }
    guard speaker.message != nil else { return }
    if holder == nil {
      holder = speaker
      holdsText = false
      textEnd = TextEnd()
    }
    guard channel == .text else { return }
    holdsText = true
    textEnd.follow(text)
  }

  private mutating func write(_ event: WireEvent, by speaker: Speaker) {
    if event.placing == .between { holder = nil }
    if event.isContent, speaker != writer { startPart(by: speaker) }
    if case .jsonAnswer = event { lastText = speaker.message }
    queue.add(event)
  }

  private mutating func startPart(by speaker: Speaker) {
    writer = speaker
    queue.add(.partEnd)
    guard speaker.author.subagent != subagent else { return }
    subagent = speaker.author.subagent
    queue.add(.subagent(call: subagent))
  }
}

extension WireEvent {
  /// Where an event may stand among the messages.
  fileprivate enum Placing {
    case anywhere
    /// It leaves the open text open.
    case beside
    /// It ends the open text.
    case between
    case afterAll
  }

  fileprivate var placing: Placing {
    switch self {
    case .usage, .finish, .warning: .anywhere
    case .partEnd, .toolCall, .attachment, .jsonAnswer, .note: .between
    case .failure, .stepReset, .handoff, .turnEnd, .end: .afterAll
    default: .beside
    }
  }

  /// Whether it is something that a model has made, other than text and reasoning.
  var isContent: Bool {
    switch self {
    case .toolCall, .attachment, .jsonAnswer: true
    default: false
    }
  }
}
