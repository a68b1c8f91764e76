import MDRender

/// What an `smd_stream` points to. It refuses the calls that are out of place, and keeps the texts that C reads.
final class Stream {
  private var settings = Settings()
  private var screen = Screen()
  /// Nil while options may still be set.
  private var playback: Playback?
  /// Why the last call was refused.
  private var refusal: String?
  private var lentOutput = LentText()
  private var lentMessage = LentText()

  var status: Status { playback?.status ?? .ok }

  func refuse(_ reason: String) -> Status {
    refusal = reason.withVisibleControls
    return .misuse
  }

  func set(_ option: Option) -> Status {
    guard playback == nil else { return refuse("'\(option.name)' must be set before the first input") }
    do {
      try settings.set(option)
    } catch {
      return refuse(error.message)
    }
    refusal = nil
    return .ok
  }

  func resize(to screen: Screen) -> Status {
    guard Settings.sizes.contains(screen.columns), Settings.sizes.contains(screen.rows) else {
      return refuse("a screen has from 1 to \(Settings.sizes.upperBound) columns and rows")
    }
    refusal = nil
    self.screen = screen
    playback?.resize(to: screen)
    return .ok
  }

  func feed(_ bytes: UnsafeBufferPointer<UInt8>) -> Status {
    guard playback?.hasEnded != true else { return refuse("the stream has ended") }
    return play { $0?.feed(bytes) }
  }

  func finish() -> Status { play { $0?.finish() } }

  func cancel() -> Status { play { $0?.cancel() } }

  func takeOutput() -> (start: UnsafePointer<CChar>?, count: Int) {
    playback?.takeOutput(into: &lentOutput)
    return (lentOutput.start, lentOutput.count)
  }

  func message() -> UnsafePointer<CChar>? {
    let text = refusal ?? playback?.message ?? ""
    return lentMessage.lend(text)
  }

  private func play(_ step: (inout Playback?) -> Void) -> Status {
    if playback == nil { playback = Playback(settings: settings, screen: screen) }
    refusal = nil
    step(&playback)
    return status
  }
}
