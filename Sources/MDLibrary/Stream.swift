import MDBytes
import MDChat
import MDPlayback
import MDRender

#if canImport(Darwin)
  import Darwin
#elseif canImport(Musl)
  import Musl
#else
  import Glibc
#endif

/// What an `smd_stream` points to. It refuses the calls that are out of place, and keeps the texts that C reads.
final class Stream {
  /// `SMD_MISUSE`. The other statuses are those of an outcome.
  static let misuse: Int32 = 4

  private enum State {
    /// Options may still be set.
    case new
    case playing(Playback)
    case ended(Playback, Reply.Outcome)
  }

  private static let options = Option.output + Option.wire + Option.content

  private let start = ContinuousClock.now
  @exclusivity(unchecked) private var settings = Settings()
  private var destination = Destination()
  @exclusivity(unchecked) private var state = State.new
  /// Set once it plays.
  @exclusivity(unchecked) private var input: Feed?
  /// Set once it plays, if it keeps its answer.
  private var views: Views?
  /// Why the last call was refused.
  @exclusivity(unchecked) private var refusal: String?
  @exclusivity(unchecked) private var lentOutput = LentText()
  private var lentMessage = LentText()
  private var lentWhole = LentText()

  var status: Int32 {
    switch state {
    case .new: 0
    case .playing: input?.status.rawValue ?? 0
    case .ended(_, let outcome): outcome.status.rawValue
    }
  }

  /// Only a fold shows a time, and reading the clock is not free.
  private var now: Duration { settings.reasoning == .fold ? .now - start : .zero }

  private var playback: Playback? {
    switch state {
    case .new: nil
    case .playing(let playback), .ended(let playback, _): playback
    }
  }

  private var outcome: Reply.Outcome? {
    if case .ended(_, let outcome) = state { outcome } else { input?.outcome }
  }

  func refuse(_ reason: String) -> Int32 {
    refusal = reason.withVisibleControls
    return Self.misuse
  }

  func set(_ name: String, to value: String) -> Int32 {
    guard case .new = state else { return refuse("'\(name)' must be set before the first input") }
    do {
      try settings.set(name, to: value, among: Self.options)
    } catch {
      return refuse(error.message)
    }
    return accept()
  }

  func useTerminal() -> Int32 {
    guard case .new = state else { return refuse("the terminal must be chosen before the first input") }
    destination.isTerminal = true
    destination.capabilities = Capabilities { getenv($0).map { String(cString: $0) } }
    return accept()
  }

  func keep() -> Int32 {
    guard case .new = state else { return refuse("an answer must be kept from before the first input") }
    settings.keepsAnswer = true
    return accept()
  }

  func resize(to screen: Destination.Screen) -> Int32 {
    let sizes = 1...Option.sizeLimit
    guard sizes.contains(screen.columns), sizes.contains(screen.rows) else {
      return refuse("a screen has from 1 to \(sizes.upperBound) columns and rows")
    }
    destination.screen = screen
    (playback?.form as? TextForm)?.resize(to: screen)
    playback?.invalidate()
    return accept()
  }

  func feed(_ bytes: UnsafeBufferPointer<UInt8>) -> Int32 {
    if case .ended = state { return refuse("the stream has ended") }
    if case .new = state, bytes.isEmpty { return checkOptions() }
    return play { playback in
      input?.add(bytes, at: now)
      playback.advance(to: nil)
    }
  }

  func finish() -> Int32 {
    play { playback in
      input?.finish(at: now)
      playback.advance(to: nil)
      end(playback)
    }
  }

  func cancel() -> Int32 {
    play { playback in
      input?.stop()
      end(playback)
    }
  }

  func takeOutput() -> (start: UnsafePointer<CChar>?, count: Int) {
    if let playback {
      playback.draw()
      lentOutput.exchange(for: &playback.output)
    }
    return (lentOutput.start, lentOutput.count)
  }

  func snapshot(as look: String) -> LentText? {
    lendWhole { reply, output throws(OptionError) in
      try (views ?? makeViews()).write(reply, as: look, into: &output)
    }
  }

  func summary() -> LentText? {
    lendWhole { reply, output in output = reply.summary }
  }

  func message() -> UnsafePointer<CChar>? {
    let text = refusal ?? outcome?.message ?? ""
    return lentMessage.lend(text)
  }

  private func accept() -> Int32 {
    refusal = nil
    return 0
  }

  /// Options may still be set after this.
  private func checkOptions() -> Int32 {
    do {
      _ = try makePlayback()
    } catch {
      return refuse(error.message)
    }
    return accept()
  }

  /// Nil if the call is refused.
  private func lendWhole(_ write: (Reply, inout ByteBuffer) throws(OptionError) -> Void) -> LentText? {
    var output = ByteBuffer()
    do throws(OptionError) {
      guard settings.keepsAnswer else { throw OptionError("the stream does not keep its answer") }
      try write(playback?.reply ?? Reply(), &output)
    } catch {
      _ = refuse(error.message)
      return nil
    }
    refusal = nil
    lentWhole.exchange(for: &output)
    return lentWhole
  }

  private func makeViews() -> Views {
    Views(settings: playback?.settings ?? settings, capabilities: destination.capabilities)
  }

  /// Runs a step unless the stream has ended, and returns the status.
  private func play(_ step: (Playback) -> Void) -> Int32 {
    do {
      if case .new = state { try begin() }
    } catch {
      return refuse(error.message)
    }
    refusal = nil
    if case .playing(let playback) = state { step(playback) }
    return status
  }

  private func makePlayback() throws(OptionError) -> Playback {
    var chosen = settings
    // The host decides when to take a frame.
    chosen.pace = .off
    let hasNoForm = chosen.impliedForm == nil && !destination.isTerminal
    if hasNoForm, chosen.keepsAnswer { return Playback(settings: chosen, form: SilentForm()) }
    if hasNoForm { chosen.form = .html }
    let settled = try chosen.settled(for: destination)
    return Playback(settings: settled.settings, form: settled.form)
  }

  private func begin() throws(OptionError) {
    let playback = try makePlayback()
    playback.begin(Turn())
    // What is kept is one answer, and never a saved conversation.
    input = Feed(into: playback, browser: Browser(playback: playback), isAtHand: settings.keepsAnswer ? nil : false)
    state = .playing(playback)
    if settings.keepsAnswer { views = makeViews() }
  }

  private func end(_ playback: Playback) {
    var outcome = input?.outcome ?? playback.outcome
    if let lack = playback.close() {
      outcome.notices.append(.warning(lack.message))
      if outcome.status == .ok { outcome.status = lack.status }
    }
    state = .ended(playback, outcome)
  }
}
