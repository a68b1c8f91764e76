/// How far the turn in hand has got. A stream may hold several, and each needs an end of its own.
struct TurnState: Sendable {
  enum Phase {
    case open
    /// It has a finish reason or a failure. Counts and sources may follow.
    case concluded
    case ended
  }

  private(set) var phase = Phase.open
  private(set) var hasContent = false
  /// How many bytes of text the main agent has written.
  var textCount = 0
  /// Set after a reconnection, when the start of a response is no new turn.
  var isResuming = false
  private(set) var hasFailed = false
  /// The counts of the turns that have ended, and of this one.
  private var usage = (earlier: Usage(), own: Usage())
  private var calls: Set<String> = []

  var hasText: Bool { textCount > 0 }
  var isConcluded: Bool { phase != .open }

  func knows(call id: String) -> Bool { calls.contains(id) }

  /// Notes that it goes on, so that it needs an end.
  mutating func reopen() {
    phase = .open
    hasFailed = false
  }

  @inline(__always) mutating func noteContent() {
    hasContent = true
    isResuming = false
    if phase != .open { reopen() }
  }

  /// Notes an event, and returns false if it says nothing new.
  mutating func admit(_ event: WireEvent) -> Bool {
    switch event {
    case .toolCall(let id, _):
      guard calls.insert(id).inserted else { return false }
    case .failure:
      // Several providers report one error twice.
      guard !hasFailed else { return false }
      hasFailed = true
      phase = .concluded
    case .finish: phase = .concluded
    case .turnEnd, .end: self = TurnState(phase: .ended, usage: (usage.earlier + usage.own, Usage()))
    default: break
    }
    if event.isContent { noteContent() }
    return true
  }

  /// Returns the counts of all turns.
  ///
  /// - Parameter isStep: Whether these add to the turn's counts so far, and do not replace them.
  mutating func count(_ counts: Usage, isStep: Bool) -> Usage {
    if isStep {
      usage.own = usage.own + counts
    } else {
      usage.own.inputTokens = counts.inputTokens ?? usage.own.inputTokens
      usage.own.outputTokens = counts.outputTokens ?? usage.own.outputTokens
    }
    return usage.earlier + usage.own
  }
}

extension TurnState {
  private init(phase: Phase, usage: (earlier: Usage, own: Usage)) {
    self.phase = phase
    self.usage = usage
  }
}

extension Usage {
  fileprivate static func + (left: Usage, right: Usage) -> Usage {
    func sum(_ left: Int?, _ right: Int?) -> Int? { left.map { $0 &+ (right ?? 0) } ?? right }
    return Usage(
      inputTokens: sum(left.inputTokens, right.inputTokens), outputTokens: sum(left.outputTokens, right.outputTokens),
      cost: left.cost.map { $0 + (right.cost ?? 0) } ?? right.cost)
  }
}
