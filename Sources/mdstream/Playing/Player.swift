import MDChat
import MDPlayback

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
  /// How often a file that is followed is asked for more.
  private static let followingDelay = Duration.milliseconds(100)
  /// A source that never pauses is not waited out.
  private static let burstLimit = Duration.milliseconds(50)

  private let input: File
  private let output: Output
  private let signals: Signals
  private var answer: Answer
  private var buffer = [UInt8](repeating: 0, count: readSize)
  private var phase = Phase.reading
  private let hasOwnPace: Bool
  private let follows: Bool
  /// Set while a file that is followed has no more.
  private var awaitsGrowth = false
  private var readCount = 0

  /// Whether it is no saved conversation, where only such are wanted.
  var isRefused: Bool { answer.isRefused }

  init(_ turn: Turn, from input: File, output: Output, signals: Signals, settings: CommandSettings) {
    self.input = input
    self.signals = signals
    self.output = output
    follows = settings.follows && input.isRegular
    answer = Answer(turn, output: output, settings: settings, isAtHand: input.isRegular && !follows)
    hasOwnPace = settings.playback.pace != nil
  }

  private var isReading: Bool {
    if case .reading = phase { true } else { false }
  }

  private var readError: CommandError? {
    if case .failed(let error) = phase { error } else { nil }
  }

  mutating func play() throws(CommandError) -> Answer.Ending {
    var endingSignal: Int32?
    while endingSignal == nil, isReading || answer.nextFrame != nil { endingSignal = try step() }
    if endingSignal != nil || readError != nil { try answer.interrupt() }
    var ending = answer.ending
    if let readError { ending = (.badInput, ending.notices + [readError.message]) }
    // A silent curl that failed would otherwise look like an answer with nothing to say.
    let isSilent = answer.isOneAnswer && ending.notices.isEmpty && output.playback.reply.parts.isEmpty
    if isSilent, !isReading, File.standardError.isTerminal {
      let hint = input.isRegular ? "" : "; 'curl -sSN' shows why a request fails"
      ending.notices.append(readCount == 0 ? "the input was empty" + hint : "the response holds no answer")
    }
    if let endingSignal { ending.status = .signal(endingSignal) }
    return (ending.status, ending.notices + answer.figures)
  }

  /// Returns the signal that ends the run, if one has come.
  private mutating func step() throws(CommandError) -> Int32? {
    let awaitsStatus = output.live?.showsWaiting == false
    let nextLook = awaitsGrowth ? answer.now + Self.followingDelay : nil
    let wake = [answer.nextFrame ?? (awaitsStatus ? Self.waitingDelay : nil), nextLook].compactMap(\.self).min()
    let (ready, isOutputClosed) = Platform.wait(
      for: isReading && !awaitsGrowth ? [signals.descriptor, input.descriptor] : [signals.descriptor],
      watching: output.watched, timeout: wake.map { $0 - answer.now })
    if ready.contains(input.descriptor) || (isReading && awaitsGrowth) { read() }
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
    try answer.show(atOnce: !hasOwnPace && !answer.hasShown && (!isReading || awaitsGrowth))
    if awaitsStatus, answer.now >= Self.waitingDelay {
      output.live?.showsWaiting = true
      try output.redraw()
    }
    return nil
  }

  private mutating func read() {
    let deadline = answer.now + Self.burstLimit
    let gathersBurst = !answer.hasShown && output.playback.isLive
    do {
      repeat {
        guard let count = try input.read(into: &buffer) else { return }
        readCount += count
        awaitsGrowth = follows && count == 0
        if awaitsGrowth { return try input.refuseIfShorter(than: readCount) }
        if count == 0 { phase = .ended }
        answer.add(buffer[..<count])
        if answer.wantsNoMore { phase = .ended }
      } while gathersBurst && isReading && isMoreAtHand(before: deadline)
    } catch {
      phase = .failed(error)
    }
  }

  private func isMoreAtHand(before deadline: Duration) -> Bool {
    answer.now < deadline && !Platform.wait(for: [input.descriptor], timeout: .milliseconds(2)).ready.isEmpty
  }
}
