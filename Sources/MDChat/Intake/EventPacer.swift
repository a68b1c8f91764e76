import MDBytes
import MDRender
import StreamWire

/// Paces the text of a stream of events with a `RevealThrottle`, and keeps the other events in their places.
struct EventPacer: Sendable {
  private enum Waiting {
    case text(count: Int), reasoning(count: Int)
    case other(WireEvent)
  }

  private let isOff: Bool
  private let pacesReasoning: Bool
  private var throttle: RevealThrottle
  private var queue: ArraySlice<Waiting> = []
  /// The events that wait for no text.
  private var ready: [WireEvent] = []

  /// Pass false for `pacesReasoning` if reasoning is hidden, and so should take no time.
  init(pace: RevealPace, pacesReasoning: Bool = true) {
    isOff = pace == .off
    self.pacesReasoning = pacesReasoning
    throttle = RevealThrottle(pace: pace)
  }

  /// When ``take(at:)`` has more text. Nil while none waits.
  var nextFrame: Duration? { throttle.nextFrame }

  /// Queues events that have arrived at this time.
  mutating func add(_ events: [WireEvent], at now: Duration) {
    if isOff {
      // Sharing the array saves making one for each delta.
      if ready.isEmpty { ready = events } else { ready += events }
      return
    }
    for event in events {
      switch event {
      case .text(let text) where !text.isEmpty:
        throttle.add(text, at: now)
        queue.append(.text(count: text.utf8.count))
      case .reasoning(let text) where pacesReasoning && !text.isEmpty:
        throttle.add(text, at: now)
        queue.append(.reasoning(count: text.utf8.count))
      default:
        if event == .end || event == .turnEnd { throttle.finish(at: now) }
        if queue.isEmpty { ready.append(event) } else { queue.append(.other(event)) }
      }
    }
  }

  /// The events to apply in a frame at this time, or with nil all that wait.
  mutating func take(at now: Duration?) -> [WireEvent] {
    guard !queue.isEmpty else { return ready.take() }
    let text = if let now { throttle.take(at: now) } else { throttle.takeAll() }
    return text.withBytes { release($0) }
  }

  private mutating func release(_ text: Bytes) -> [WireEvent] {
    var rest = text
    while let first = queue.first {
      switch first {
      case .other(let event): ready.append(event)
      case .text(let count), .reasoning(let count):
        let piece = rest.part(..<min(count, rest.count))
        rest = rest.part(piece.count...)
        let isText = if case .text = first { true } else { false }
        if !piece.isEmpty { ready.append(isText ? .text(String(valid: piece)) : .reasoning(String(valid: piece))) }
        guard piece.count == count else {
          queue[queue.startIndex] = isText ? .text(count: count - piece.count) : .reasoning(count: count - piece.count)
          return ready.take()
        }
      }
      queue.removeFirst()
    }
    queue = []
    return ready.take()
  }
}
