import MDChat
import StreamWire

/// Reads one input to its end. It sleeps until there are bytes, a signal, or a frame that is due.
struct Player {
  private enum Phase {
    case reading
    /// The input has ended, and the decoder has yet to be told.
    case ended
    /// Only the pacer's last frames are left.
    case decoded
    case failed(CommandError)
  }

  private static let readSize = 1 << 16
  private static let waitingDelay = Duration.milliseconds(500)

  private let input: File
  private let terminal: Terminal?
  private let signals: Signals
  private var presenter: Presenter
  private let start = ContinuousClock.now
  private var decoder: WireDecoder
  private var pacer: EventPacer
  private var statistics: Statistics?
  private var buffer = [UInt8](repeating: 0, count: readSize)
  private var phase = Phase.reading
  private var isEmpty = true
  /// Whether an answer that is all there before its first frame shows at once, as from `cat`.
  private var skipsPaceIfWhole: Bool

  init(input: File, output: Output, signals: Signals, settings: Settings) {
    self.input = input
    self.signals = signals
    terminal = output.terminal
    presenter = Presenter(input: input, output: output, settings: settings)
    decoder = WireDecoder(format: settings.format, streamsJSONAnswers: settings.dialect.rules.contains(.bareJSON))
    pacer = EventPacer(pace: presenter.display.pace, pacesReasoning: presenter.display.showsReasoning)
    statistics = settings.showsStatistics ? Statistics() : nil
    skipsPaceIfWhole = settings.pace == nil && presenter.display.pace != .off
  }

  private var now: Duration { ContinuousClock.now - start }

  private var isReading: Bool {
    if case .reading = phase { true } else { false }
  }

  private var readError: CommandError? {
    if case .failed(let error) = phase { error } else { nil }
  }

  mutating func play() throws(CommandError) -> Outcome {
    var endingSignal: Int32?
    while endingSignal == nil, isReading || pacer.nextFrame != nil { endingSignal = try step() }
    if endingSignal != nil || readError != nil {
      // What the decoder holds back is shown too, but the stream did not end by itself.
      let held = decoder.finish().filter { event in
        switch event {
        case .text, .jsonAnswer: true
        default: false
        }
      }
      try presenter.show(pacer.takeAll() + held)
      try presenter.cancel()
    }
    var outcome = presenter.finish()
    if let readError { outcome = Outcome(status: .badInput, notices: outcome.notices + [readError.message]) }
    // A silent curl that failed would otherwise look like an answer with nothing to say.
    let isSilent = outcome.status == .success && outcome.notices.isEmpty && presenter.reply.parts.isEmpty
    if isSilent, !isReading, File.standardError.isTerminal {
      let hint = input.isRegular ? "" : "; 'curl -sSN' shows why a request fails"
      outcome.notices.append(isEmpty ? "the input was empty" + hint : "the response holds no answer")
    }
    if let endingSignal { outcome.status = .signal(endingSignal) }
    if let statistics { outcome.notices.append(statistics.summary(of: presenter.reply)) }
    return outcome
  }

  /// Returns the signal that ends the run, if one has come.
  private mutating func step() throws(CommandError) -> Int32? {
    let awaitsStatus = presenter.display.isLive && !presenter.showsWaiting
    let wake = pacer.nextFrame ?? (awaitsStatus ? Self.waitingDelay : nil)
    let (ready, isOutputClosed) = Platform.wait(
      for: [signals.descriptor] + (isReading ? [input.descriptor] : []), timeout: wake.map { $0 - now })
    if ready.contains(input.descriptor) { read() }
    // Ctrl-C also ends the program that feeds us, and that must not pass for a stream that was cut off.
    for signal in signals.take() {
      if case .end(let number) = signal { return number }
      try handle(signal)
    }
    if isOutputClosed { throw .closedOutput }
    if case .ended = phase {
      phase = .decoded
      add(decoder.finish())
    }
    let events = skipsPaceIfWhole && !isReading ? pacer.takeAll() : pacer.take(at: now)
    if !events.isEmpty { skipsPaceIfWhole = false }
    try presenter.show(events)
    if awaitsStatus, now >= Self.waitingDelay {
      presenter.showsWaiting = true
      try presenter.redraw()
    }
    return nil
  }

  private mutating func read() {
    do {
      repeat {
        guard let count = try input.read(into: &buffer) else { return }
        if count == 0 { phase = .ended } else { isEmpty = false }
        add(decoder.decode(buffer[..<count]))
      } while skipsPaceIfWhole && isReading && isMoreAtHand
    } catch {
      phase = .failed(error)
    }
  }

  /// Whether more of a burst follows at once. A source that never pauses is not waited out.
  private var isMoreAtHand: Bool {
    guard let due = pacer.nextFrame, now - due < .milliseconds(20) else { return false }
    return !Platform.wait(for: [input.descriptor], timeout: .milliseconds(2)).ready.isEmpty
  }

  private mutating func add(_ events: [WireEvent]) {
    let now = now
    statistics?.note(events, at: now)
    pacer.add(events, at: now)
  }

  private mutating func handle(_ signal: Platform.Signal) throws(CommandError) {
    switch signal {
    case .suspend:
      try presenter.clear(showsPreview: false)
      terminal?.release()
      Platform.suspend()
      try handle(.resume)
    case .resume:
      terminal?.noteJobChange()
      try presenter.clear(showsPreview: terminal?.isInForeground == true)
      try handle(.resize)
    case .resize:
      presenter.resize()
      try presenter.redraw()
    case .end: break
    }
  }
}
