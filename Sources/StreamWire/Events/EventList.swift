import MDBytes
import MDJSON

/// What readers add their findings to. It follows the turn, and takes each message's text through the table and the
/// floor.
struct EventList: Sendable {
  /// What one frame has added.
  struct Additions {
    /// The strings that were read as reasoning, by where they start in the frame.
    var reasoningStarts: [Int] = []
    /// Whether the text of a message was found, though it may have been shown already.
    var hasText = false
    var count = 0
    var endsTurn = false
    /// The last string that was added as it stands.
    var delta: (range: Range<Int>, channel: Channel)?
  }

  /// Which of a response's choices is read, and how many have been seen.
  var choice = (index: 0, count: 0)
  var turn = TurnState()
  var additions = Additions()
  var hasUnreadText = false
  /// How many bytes of text there have been, in all turns.
  private(set) var textCount = 0
  /// Whether there has been anything to show but text and reasoning.
  private(set) var hasOtherContent = false
  /// Whether the server has said why there may be no answer.
  private(set) var isExplained = false
  private var messages = MessageTable()
  private var floor = Floor()
  private var speaker = Floor.Speaker()

  /// How many bytes the text has had since its part began.
  var textOffset: Int { floor.queue.textOffset }

  /// What a frame adds belongs to no message until its reader says so.
  mutating func beginFrame() {
    speaker = Floor.Speaker()
    additions = Additions()
  }

  mutating func take() -> [WireEvent] { floor.queue.take() }

  mutating func dropPartialCharacter() {
    floor.queue.dropPartialCharacter()
  }

  /// Takes back the text so far, which was not the answer.
  mutating func withdrawAll() {
    add(.stepReset)
    textCount = 0
    turn = TurnState()
  }

  mutating func add(_ event: WireEvent) {
    additions.count += 1
    guard !speaker.author.isEcho || !event.isContent, turn.admit(event) else { return }
    switch event {
    case .jsonAnswer(let json): noteText(count: json.utf8.count)
    case .toolCall, .card, .attachment, .handoff: hasOtherContent = true
    case .failure, .finish(.filtered): isExplained = true
    default: break
    }
    floor.add(event, by: speaker)
    guard event == .turnEnd else { return }
    additions.endsTurn = true
    floor.endTurn()
  }

  /// Adds `value` if it is a string.
  mutating func add(_ value: JSON, to channel: Channel) {
    guard value.isString, !value.range.isEmpty else { return }
    withText(of: [value], in: channel) { $0.append($1, to: channel) }
    additions.delta = (value.range, channel)
  }

  @inline(__always) mutating func add(escaped text: Bytes, to channel: Channel) {
    guard text.contains(UInt8(ascii: "\\")) else { return append(text, to: channel) }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(text.count)
    JSONString.unescape(text, into: &bytes)
    bytes.withUnsafeBufferPointer { append($0, to: channel) }
  }

  mutating func add(bytes: some Sequence<UInt8>, to channel: Channel = .text) {
    additions.count += 1
    guard bytes.withContiguousStorageIfAvailable({ append($0, to: channel) }) == nil else { return }
    Array(bytes).withUnsafeBufferPointer { append($0, to: channel) }
  }

  private mutating func withText(
    of pieces: some Sequence<JSON>, in channel: Channel, _ body: (inout Self, Bytes) -> Void
  ) {
    var text: [UInt8] = []
    for piece in pieces where piece.isString {
      piece.appendString(to: &text)
      if channel == .reasoning { additions.reasoningStarts.append(piece.range.lowerBound) }
    }
    guard !text.isEmpty else { return }
    additions.count += 1
    if channel == .text { additions.hasText = true }
    text.withUnsafeBufferPointer { body(&self, $0) }
  }

  @inline(__always) private mutating func append(_ delta: Bytes, to channel: Channel) {
    if let message = speaker.message { messages.add(delta, to: channel, of: message) }
    show(delta, in: channel)
  }

  @inline(__always) private mutating func show(_ text: Bytes, in channel: Channel) {
    guard !text.isEmpty, !speaker.author.isEcho else { return }
    turn.noteContent()
    if channel == .text { noteText(count: text.count) }
    floor.add(text, to: channel, by: speaker)
  }

  @inline(__always) private mutating func noteText(count: Int) {
    textCount += count
    additions.hasText = true
    if speaker.author.isModel { turn.textCount += count }
  }
}

/// Messages.
extension EventList {
  /// Whether what is addressed is no echo of the input.
  var isModelsMessage: Bool { !speaker.author.isEcho }

  /// Whether some message has text and no end yet.
  var isTextOpen: Bool { floor.isHeldForText }
  var isMessageOpen: Bool { floor.isOpen(speaker) }

  func knows(message id: String) -> Bool { messages.index(of: id) != nil }

  /// Makes what the frame adds from here belong to a message, or with nil to none. A message keeps its first author.
  mutating func address(_ id: String?, by author: Author = .model) {
    let message = id.map { messages.index(of: $0, by: author) }
    speaker = Floor.Speaker(message: message, author: message.map(messages.author(of:)) ?? author)
  }

  /// The same for a message that starts here. An id that an earlier one had is its own from now on.
  mutating func start(_ id: String?, by author: Author = .model) {
    let wasOpen = id.flatMap(messages.index(of:)).map { floor.isOpen(Floor.Speaker(message: $0, author: author)) }
    if let id, wasOpen != true { messages.forget(id) }
    address(id, by: author)
  }

  /// Takes all that the message has said so far, and shows what is new. A text that differs replaces the old one.
  ///
  /// - Parameter mayLag: Whether this may be older than the deltas, as long as those go on.
  mutating func set(_ pieces: [JSON], in channel: Channel, mayLag: Bool = false) {
    let mayLag = mayLag && isMessageOpen
    addCopy(pieces, to: channel) { $0.set($1, in: channel, of: $2, mayLag: mayLag) }
  }

  /// Takes the next piece of a message that may have come in deltas already.
  mutating func addCopy(_ piece: JSON, to channel: Channel) {
    addCopy([piece], to: channel) { $0.copy($1, in: channel, of: $2) }
  }

  mutating func withdrawText() {
    additions.count += 1
    floor.withdrawText(of: speaker)
  }

  /// Lets the next message speak. More of this one would be a part of its own.
  mutating func endMessage() {
    add(.partEnd)
  }

  /// Lets the next message speak. If none does, more of this one joins its text.
  mutating func pauseMessage() {
    floor.release(speaker)
  }

  /// Ends any other message that speaks, unless it is in mid-sentence.
  mutating func endOtherMessageAtRest() {
    floor.endMessageAtRest(unlessItIs: speaker)
  }

  /// The same as ``endAllMessages()``, but that an open fence is waited for, and the block's end after it.
  mutating func endMessagesOutsideFence() {
    floor.endMessagesOutsideFence()
  }

  mutating func endAllMessages() {
    floor.endAllMessages()
  }

  private mutating func addCopy(
    _ pieces: [JSON], to channel: Channel, compare: (inout MessageTable, Bytes, _ message: Int) -> MessageTable.News
  ) {
    withText(of: pieces, in: channel) { events, text in
      guard let message = events.speaker.message else { return events.show(text, in: channel) }
      switch compare(&events.messages, text, message) {
      case .more(let rest):
        let isOnlySpace = rest.allSatisfy { $0.isWhitespace }
        if !isOnlySpace || events.isMessageOpen { events.show(rest, in: channel) }
      // Servers sum up reasoning in other words, and that is not worth a second showing.
      case .other where channel == .reasoning: break
      case .other:
        events.withdrawText()
        events.show(text, in: channel)
      }
    }
  }
}
