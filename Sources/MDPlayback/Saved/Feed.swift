import MDBytes
import MDChat
import StreamMarkdown
import StreamWire

/// One input on its way to a playback. Its first bytes say whether it is an answer or holds saved conversations.
package final class Feed {
  private enum Phase {
    case undecided(TranscriptStart)
    case answer
    case saved(TranscriptDecoder)
    /// It is no saved conversation, and only such are wanted.
    case refused
  }

  /// Gets the events of an answer as they arrive.
  package var onEvents: (([WireEvent], Duration) -> Void)?

  private let playback: Playback
  private let browser: Browser
  @exclusivity(unchecked) private var phase: Phase
  @exclusivity(unchecked) private var decoder: WireDecoder
  /// Set if only the headings of an answer are wanted.
  private var outlined: Intake?

  /// Its turn must have begun.
  ///
  /// - Parameter isAtHand: Whether all the input is there already. With nil it is an answer, whatever it starts with.
  package init(into playback: Playback, browser: Browser, isAtHand: Bool?) {
    self.playback = playback
    self.browser = browser
    decoder = playback.settings.decoder
    browser.outcome = Reply.Outcome()
    let needsConversations = browser.selection.needsConversations
    let mayBeSaved = isAtHand != nil && (playback.settings.format ?? .auto == .auto || needsConversations)
    phase =
      mayBeSaved ? .undecided(TranscriptStart(isAtHand: isAtHand == true, takesResponses: needsConversations)) : .answer
    if browser.selection.view == .outline { outlined = Intake(reply: Reply(dialect: playback.dialect)) }
  }

  package var isSaved: Bool {
    if case .saved = phase { true } else { false }
  }

  package var isRefused: Bool {
    if case .refused = phase { true } else { false }
  }

  package var wantsNoMore: Bool { isSaved ? browser.isDone : isRefused || decoder.hasEndedAtFirstTurn }

  package var status: Reply.Outcome.Status {
    if case .answer = phase, outlined == nil { playback.status } else { outcome.status }
  }

  package var outcome: Reply.Outcome {
    switch phase {
    case .undecided, .answer: outlined?.outcome ?? playback.outcome
    case .saved: browser.outcome
    case .refused: Reply.Outcome(status: .badInput, notices: [.warning("this is no saved conversation")])
    }
  }

  @inline(__always) package func add(_ bytes: some Collection<UInt8>, at now: Duration) {
    if case .answer = phase {
      add(events: decoder.decode(bytes), at: now)
    } else {
      read(Array(bytes), isLast: false, at: now)
    }
  }

  package func finish(at now: Duration) {
    read([], isLast: true, at: now)
  }

  /// Ends it where it stands, with all that has arrived.
  package func stop() {
    if isSaved { return browser.endConversation() }
    var held: [WireEvent] = []
    if case .undecided(let start) = phase {
      phase = .answer
      held = decoder.decode(start.held)
    }
    playback.stop(adding: held + decoder.stop())
  }

  private func read(_ bytes: [UInt8], isLast: Bool, at now: Duration) {
    // Each case takes its buffer out of `phase`, so that adding to it copies nothing.
    switch exchange(&phase, with: .refused) {
    case .undecided(var start):
      guard let verdict = start.read(bytes, isLast: isLast) else { return phase = .undecided(start) }
      begin(verdict)
      read(start.held, isLast: isLast, at: now)
    case .answer:
      phase = .answer
      add(events: decoder.decode(bytes) + (isLast ? decoder.finish() : []), at: now)
      if isLast, let reply = outlined?.reply { browser.play(reply.outlineAsList) }
    case .saved(var transcript):
      // What follows the conversation that was wanted has not been read, and is not missed.
      let isCutByChoice = browser.isDone
      for item in transcript.decode(bytes, isLast: isLast && !isCutByChoice) {
        if case .event(let event) = item { onEvents?([event], now) }
        browser.read(item)
      }
      phase = .saved(transcript)
      guard isLast else { return }
      browser.endConversation()
      if let failure = transcript.failure {
        browser.note(Reply.Outcome(status: .init(failure), notices: [.failure(failure)]))
      }
    case .refused: break
    }
  }

  private func begin(_ verdict: TranscriptStart.Verdict) {
    guard case .saved(var transcript) = verdict else {
      return phase = browser.selection.needsConversations ? .refused : .answer
    }
    transcript.wantsAnswers = browser.selection.view == .messages || !transcript.isOfProgram
    phase = .saved(transcript)
    playback.abandonTurn()
  }

  @inline(__always) private func add(events: [WireEvent], at now: Duration) {
    onEvents?(events, now)
    guard outlined != nil else { return playback.add(events, at: now) }
    for event in events { outlined?.apply(event) }
  }
}

extension Reply {
  /// Its headings, as a nested list.
  fileprivate var outlineAsList: String {
    var levels: [Int] = []
    var list = ""
    for part in parts {
      guard case .text(let markdown) = part.content else { continue }
      for block in markdown.blocks {
        guard case .heading(let level) = block.kind else { continue }
        levels = levels.filter { $0 < level } + [level]
        let text = block.inlines.map(\.plainText).joined().asLiteralMarkdown
        list += String(repeating: "  ", count: levels.count - 1) + "- \(text)\n"
      }
    }
    return list
  }
}
