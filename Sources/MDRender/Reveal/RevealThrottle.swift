import MDBytes

/// Spreads text that arrives in bursts over frames.
///
/// It reads no clock. Each call is given the time, as the `Duration` since any fixed moment.
package struct RevealThrottle: Sendable {
  /// Just under 60 frames a second.
  static let frameInterval = Duration.microseconds(16_700)
  /// These two are in seconds, and leave room for a late frame within 0.5 and 0.3.
  private static let lag = 0.4
  private static let drainTime = 0.2
  /// Keeps a short backlog from crawling.
  private static let minimumBytesPerSecond = 120.0
  /// No model writes so much at once, so it is a recording, and holding it would only cost memory.
  private static let backlogLimit = 1 << 20

  private let pace: RevealPace
  private var backlog: [UInt8] = []
  private var shownCount = 0
  /// When the backlog must be shown up to each offset, in seconds. Dividing durations would cost more than the frame.
  private var deadlines: [(end: Int, time: Double)] = []
  /// The time that the shown text accounts for.
  private var clock = Duration.zero
  private var lastFrame: Duration?
  private var wasIdle = true

  /// A throttle with no text yet.
  package init(pace: RevealPace = .adaptive) {
    self.pace = pace
  }

  /// When ``take(at:)`` has more to show. Nil while there is no backlog, so that a caller can sleep.
  package var nextFrame: Duration? {
    guard shownCount < backlog.count else { return nil }
    guard pace.rate != .immediate, let lastFrame else { return clock }
    return max(clock, lastFrame + Self.frameInterval)
  }

  /// Queues text that has arrived at this time.
  package mutating func add(_ text: String, at now: Duration) {
    guard !text.isEmpty else { return }
    if backlog.isEmpty {
      clock = max(clock, now)
      wasIdle = true
    }
    text.withBytes { backlog += $0 }
    let deadline = now.inSeconds + Self.lag
    if let last = deadlines.last, deadline - last.time < Self.frameInterval.inSeconds {
      deadlines[deadlines.count - 1].end = backlog.count
    } else if pace.rate == .adaptive {
      deadlines.append((backlog.count, deadline))
    }
  }

  /// Says that no more text will come, so that an adaptive pace hurries to the end.
  package mutating func finish(at now: Duration) {
    let latest = now.inSeconds + Self.drainTime
    for index in deadlines.indices { deadlines[index].time = min(deadlines[index].time, latest) }
  }

  /// The text to show in a frame at this time. It is empty before ``nextFrame``.
  package mutating func take(at now: Duration) -> String {
    guard let nextFrame, now >= nextFrame else { return "" }
    defer {
      lastFrame = now
      wasIdle = false
    }
    var end = shownCount
    switch pace.rate {
    case .immediate: end = backlog.count
    case .adaptive where backlog.count - shownCount > Self.backlogLimit: end = backlog.count
    case .adaptive:
      let target = shownCount + budget(at: now)
      if wasIdle { end = endOfWord(at: end) }
      while end < min(target, backlog.count) { end = endOfUnit(at: end) }
      clock = now
    case .fixed(let step):
      while end < backlog.count, clock <= now {
        end = endOfUnit(at: end)
        clock += step
      }
    }
    return take(upTo: end)
  }

  /// The whole backlog, as when the reader presses stop.
  package mutating func takeAll() -> String {
    take(upTo: backlog.count)
  }

  /// How many bytes this frame must show, for an even rate to meet every deadline.
  private func budget(at now: Duration) -> Int {
    let elapsed = max(now - clock, Self.frameInterval).inSeconds
    let start = now.inSeconds - elapsed
    let shares = deadlines.lazy.map { [shownCount] in
      Double($0.end - shownCount) * (elapsed / max(elapsed, $0.time - start))
    }
    return Int(shares.reduce(Self.minimumBytesPerSecond * elapsed, max).rounded(.up))
  }

  private mutating func take(upTo end: Int) -> String {
    let text = backlog[shownCount..<end].withUnsafeBufferPointer { String(valid: $0) }
    shownCount = end
    deadlines.removeAll { $0.end <= end }
    if end * 2 >= backlog.count {
      backlog.removeFirst(end)
      shownCount = 0
      for index in deadlines.indices { deadlines[index].end -= end }
    }
    return text
  }

  private func endOfUnit(at start: Int) -> Int {
    pace.unit == .word ? endOfWord(at: start) : Grapheme(at: start, in: backlog).end
  }

  /// A word takes the white space before it. In scripts without spaces, each wide character is a word.
  private func endOfWord(at start: Int) -> Int {
    var end = backlog.skipping(from: start) { $0.isWhitespace }
    while end < backlog.count, !backlog[end].isWhitespace {
      let grapheme = Grapheme(at: end, in: backlog)
      end = grapheme.end
      if grapheme.width > 1 { break }
    }
    return end
  }
}
