import MDBytes
import MDJSON

/// Collects the events of one call. It joins adjacent text, and holds back half a character until the rest comes.
struct EventList: Sendable {
  enum Channel { case text, reasoning }

  enum Additions {
    case nothing, other
    /// One string, which lies here in its event.
    case text(Range<Int>, Channel)
  }

  /// Whether the server has given a finish reason, an error or an end marker.
  private(set) var isConcluded = false
  private(set) var hasFailed = false
  private(set) var hasEnded = false
  /// What has been added since this was last set to `nothing`.
  var additions = Additions.nothing
  private var events: [WireEvent] = []
  private var channel = Channel.text
  private var pending: [UInt8] = []
  private var hasReportedInvalidText = false
  private var flushedTextCount = 0
  private var hasAddedContent = false

  /// Whether there has been anything to show.
  var hasContent: Bool { hasAddedContent || !pending.isEmpty }
  /// How many bytes the text has had since its part began.
  var textOffset: Int { flushedTextCount + (channel == .text ? pending.count : 0) }

  mutating func add(_ event: WireEvent) {
    additions = .other
    switch event {
    case .failure:
      // Several providers report one error twice.
      guard !hasFailed else { return }
      isConcluded = true
      hasFailed = true
    case .finish: isConcluded = true
    case .end:
      guard !hasEnded else { return }
      isConcluded = true
      hasEnded = true
    case .toolCall, .card, .attachment, .data, .handoff, .source: hasAddedContent = true
    default: break
    }
    // Counts come between the two halves of a character, on servers that send them with every delta.
    if case .usage = event { flushWholeCharacters() } else { flush(upTo: pending.count) }
    events.append(event)
    switch event {
    case .partEnd, .toolCall: flushedTextCount = 0
    default: break
    }
  }

  /// Adds `value` if it is a string.
  mutating func add(_ value: JSON, to channel: Channel) {
    guard value.isString, !value.range.isEmpty else { return }
    if case .nothing = additions { additions = .text(value.range, channel) } else { additions = .other }
    if channel != self.channel { change(to: channel) }
    value.appendString(to: &pending)
  }

  mutating func add(escaped text: Bytes, to channel: Channel) {
    if channel != self.channel { change(to: channel) }
    JSONString.unescape(text, into: &pending)
  }

  mutating func add(bytes: some Sequence<UInt8>, to channel: Channel = .text) {
    additions = .other
    if channel != self.channel { change(to: channel) }
    pending += bytes
  }

  mutating func take() -> [WireEvent] {
    flushWholeCharacters()
    defer { events = [] }
    return events
  }

  /// Forgets half a character from a connection that dropped.
  mutating func dropPartialCharacter() {
    pending = []
  }

  private mutating func change(to channel: Channel) {
    flush(upTo: pending.count)
    self.channel = channel
  }

  private mutating func flushWholeCharacters() {
    flush(upTo: min(pending.wholeCharacters.count, JSONString.endOfWholePairs(in: pending)))
  }

  private mutating func flush(upTo end: Int) {
    guard end > 0 else { return }
    var text = String(bytes: pending[..<end])
    let isValid =
      text.utf8.count == end && text.withBytes { text in pending[..<end].withUnsafeBufferPointer(text.hasSameBytes) }
    if !isValid { text = String(bytes: JSONString.replacingLoneSurrogates(in: Array(pending[..<end]))) }
    pending.removeFirst(end)
    hasAddedContent = true
    if channel == .text { flushedTextCount += end }
    events.append(channel == .text ? .text(text) : .reasoning(text))
    guard !isValid, !hasReportedInvalidText else { return }
    hasReportedInvalidText = true
    events.append(.warning("the text is not valid UTF-8; each bad sequence is shown as \u{FFFD}"))
  }
}
