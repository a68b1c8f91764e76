import StreamWire

/// What has come from the source so far.
struct Arrived {
  var text: String
  /// Whether the server has said why it stops, so that a closed connection is no loss.
  private(set) var isConcluded = false
  private(set) var hasEnded = false
  /// The attempts to reconnect since the last new content.
  var attemptCount = 0
  /// Whether the source is to go on after any turn, so that it has dropped whenever it throws.
  var isEndless = false
  private var hasToken = false
  private var cards: Set<String> = []

  init(text: String) {
    self.text = text
  }

  /// Returns what to report, if anything.
  mutating func note(_ event: WireEvent, after delay: Duration) -> LiveReply.Telemetry? {
    if event.isContent { attemptCount = 0 }
    switch event {
    case .text, .reasoning, .jsonAnswer, .toolCall, .toolArguments:
      if case .text(let more) = event { text += more }
      defer {
        isConcluded = false
        hasToken = true
      }
      return hasToken ? nil : .firstToken(after: delay)
    case .card(let id, _): return cards.insert(id).inserted ? .card(id: id) : nil
    case .handoff(let handoff): return .handoff(handoff)
    case .warning(let message): return .warning(message)
    case .failure(let failure):
      isConcluded = true
      return .failure(failure)
    case .finish: isConcluded = true
    case .turnEnd where isEndless:
      isConcluded = false
      text = ""
    case .end: hasEnded = true
    default: break
    }
    return nil
  }
}
