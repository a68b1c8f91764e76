import MDBytes
import MDJSON

/// Which kind of text a model writes.
enum Channel: Sendable { case text, reasoning }

/// The events that are ready to be taken. It joins adjacent text, and holds back half a character until the rest comes.
struct EventQueue: Sendable {
  private var events: [WireEvent] = []
  private var channel = Channel.text
  private var pending: [UInt8] = []
  private var hasReportedInvalidText = false
  private var flushedTextCount = 0

  /// How many bytes the text has had since its part began.
  var textOffset: Int { flushedTextCount + (channel == .text ? pending.count : 0) }

  mutating func add(_ event: WireEvent) {
    // Counts come between the two halves of a character, on servers that send them with every delta.
    if case .usage = event { flushWholeCharacters() } else { flush(upTo: pending.count) }
    events.append(event)
    switch event {
    case .partEnd, .toolCall, .turnEnd, .textReset: flushedTextCount = 0
    default: break
    }
  }

  @inline(__always) mutating func add(_ text: Bytes, to channel: Channel) {
    if channel != self.channel {
      flush(upTo: pending.count)
      self.channel = channel
    }
    JSONString.append(unescaped: text, to: &pending)
  }

  mutating func take() -> [WireEvent] {
    flushWholeCharacters()
    return events.take()
  }

  /// Forgets half a character from a connection that dropped.
  mutating func dropPartialCharacter() {
    pending = []
  }

  private mutating func flushWholeCharacters() {
    flush(upTo: min(pending.wholeCharacters.count, JSONString.endOfWholePairs(in: pending)))
  }

  private mutating func flush(upTo end: Int) {
    guard end > 0 else { return }
    let validText = pending[..<end].withUnsafeBufferPointer { $0.isValidUTF8 ? String(valid: $0) : nil }
    let text = validText ?? String(bytes: JSONString.replacingLoneSurrogates(in: Array(pending[..<end])))
    pending.removeFirst(end)
    if channel == .text { flushedTextCount += end }
    events.append(channel == .text ? .text(text) : .reasoning(text))
    guard validText == nil, !hasReportedInvalidText else { return }
    hasReportedInvalidText = true
    events.append(.warning("the text is not valid UTF-8; each bad sequence is shown as \u{FFFD}"))
  }
}
