import MDChat

/// Reads one input to its end. It sleeps until there are bytes, a signal, or a frame that is due.
struct Player {
  private enum Phase {
    case reading
    /// The input has ended, and the answer has yet to be told.
    case ended
    /// Only the pacer's last frames are left.
    case decoded
    case failed(CommandError)
  }

  private static let readSize = 1 << 16
  private static let waitingDelay = Duration.milliseconds(500)
  /// A source that never pauses is not waited out.
  private static let burstLimit = Duration.milliseconds(50)

  private let input: File
  private let output: Output
  private let signals: Signals
  private var answer: Answer
  private var buffer = [UInt8](repeating: 0, count: readSize)
  private var phase = Phase.reading
  private var isEmpty = true
  private let hasOwnPace: Bool

  init(input: File, output: Output, signals: Signals, settings: Settings) {
    self.input = input
    self.signals = signals
    self.output = output
    answer = Answer(input: input, output: output, settings: settings)
    hasOwnPace = settings.pace != nil
  }

  private var isReading: Bool {
    if case .reading = phase { true } else { false }
  }

  private var readError: CommandError? {
    if case .failed(let error) = phase { error } else { nil }
  }

  mutating func play() throws(CommandError) -> Outcome {
    var endingSignal: Int32?
    while endingSignal == nil, isReading || answer.nextFrame != nil { endingSignal = try step() }
    if endingSignal != nil || readError != nil { try answer.interrupt() }
    var outcome = answer.presenter.finish()
    if let readError { outcome = Outcome(status: .badInput, notices: outcome.notices + [readError.message]) }
    // A silent curl that failed would otherwise look like an answer with nothing to say.
    let isSilent = outcome.status == .success && outcome.notices.isEmpty && answer.presenter.reply.parts.isEmpty
    if isSilent, !isReading, File.standardError.isTerminal {
      let hint = input.isRegular ? "" : "; 'curl -sSN' shows why a request fails"
      outcome.notices.append(isEmpty ? "the input was empty" + hint : "the response holds no answer")
    }
    if let endingSignal { outcome.status = .signal(endingSignal) }
    if let figures = answer.figures { outcome.notices.append(figures) }
    return outcome
  }

  /// Returns the signal that ends the run, if one has come.
  private mutating func step() throws(CommandError) -> Int32? {
    let awaitsStatus = answer.presenter.display.isLive && !answer.presenter.showsWaiting
    let wake = answer.nextFrame ?? (awaitsStatus ? Self.waitingDelay : nil)
    let (ready, isOutputClosed) = Platform.wait(
      for: isReading ? [signals.descriptor, input.descriptor] : [signals.descriptor], watching: output.watched,
      timeout: wake.map { $0 - answer.now })
    if ready.contains(input.descriptor) { read() }
    // Ctrl-C also ends the program that feeds us, and that must not pass for a stream that was cut off.
    for signal in signals.take() {
      if case .end(let number) = signal { return number }
      try answer.handle(signal)
    }
    if isOutputClosed { try output.fail(with: .closedOutput) }
    if case .ended = phase {
      phase = .decoded
      answer.endInput()
    }
    // An answer that is all there before its first frame shows at once, as from `cat`.
    try answer.show(atOnce: !hasOwnPace && !answer.hasShown && !isReading)
    if awaitsStatus, answer.now >= Self.waitingDelay {
      answer.presenter.showsWaiting = true
      try answer.presenter.redraw()
    }
    return nil
  }

  private mutating func read() {
    let deadline = answer.now + Self.burstLimit
    let gathersBurst = !answer.hasShown && answer.presenter.display.isLive
    do {
      repeat {
        guard let count = try input.read(into: &buffer) else { return }
        if count == 0 { phase = .ended } else { isEmpty = false }
        answer.add(buffer[..<count])
      } while gathersBurst && isReading && isMoreAtHand(before: deadline)
    } catch {
      phase = .failed(error)
    }
  }

  private func isMoreAtHand(before deadline: Duration) -> Bool {
    answer.now < deadline && !Platform.wait(for: [input.descriptor], timeout: .milliseconds(2)).ready.isEmpty
  }
}
