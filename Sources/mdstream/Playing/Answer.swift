import MDChat
import MDPlayback
import StreamWire

/// One input on its way to the output: it is decoded here, and timed by the clock.
struct Answer {
  /// How it ended, and what to say about that on standard error.
  typealias Ending = (status: ExitStatus, notices: [String])

  private(set) var hasShown = false

  private let output: Output
  private let start = ContinuousClock.now
  private var decoder: WireDecoder
  private var statistics: Statistics?

  init(_ turn: Turn, output: Output, settings: CommandSettings) {
    self.output = output
    decoder = output.playback.settings.decoder
    statistics = settings.showsStatistics ? Statistics() : nil
    output.begin(turn)
  }

  var now: Duration { ContinuousClock.now - start }
  var nextFrame: Duration? { output.playback.nextFrame }
  var wantsNoMore: Bool { decoder.hasEndedAtFirstTurn }
  /// What `--stats` reports.
  var figures: [String] { statistics.map { [$0.summary(of: output.playback.reply)] } ?? [] }

  var ending: Ending {
    let outcome = output.playback.outcome
    return (ExitStatus(code: outcome.status.rawValue), outcome.notices.map(\.description))
  }

  mutating func add(_ bytes: ArraySlice<UInt8>) {
    add(events: decoder.decode(bytes))
  }

  mutating func endInput() {
    add(events: decoder.finish())
  }

  /// Shows what is due, or all that waits.
  mutating func show(atOnce: Bool = false) throws(CommandError) {
    if output.playback.advance(to: atOnce ? nil : now) { hasShown = true }
    try output.draw()
  }

  mutating func interrupt() throws(CommandError) {
    output.playback.stop(adding: decoder.stop())
    try output.draw()
  }

  func handle(_ signal: Platform.Signal) throws(CommandError) {
    switch signal {
    case .suspend:
      try output.clear(showsPreview: false)
      output.terminal?.release()
      Platform.suspend()
      try handle(.resume)
    case .resume:
      output.terminal?.noteJobChange()
      try output.clear(showsPreview: output.terminal?.isInForeground != false)
      try handle(.resize)
    case .resize:
      output.resize()
      try output.redraw()
    case .end, .childChanged: break
    }
  }

  private mutating func add(events: [WireEvent]) {
    let now = now
    statistics?.note(events, at: now)
    output.playback.add(events, at: now)
  }
}

extension Turn {
  /// - Parameter isNamed: Whether its path is to stand above it.
  init(reading input: File, at path: String, isNamed: Bool, settings: CommandSettings) {
    self.init()
    title = isNamed ? path : nil
    joinsLines =
      settings.joinsLinesOfMarkdownFiles && [".md", ".markdown"].contains(where: path.lowercased().hasSuffix)
    if input.isTerminal { source = .typed }
    guard let facts = Platform.facts(ofFile: input.descriptor), facts.isRegular else { return }
    source = .file(size: facts.size) { body in
      var decoder = settings.playback.decoder
      input.peek { body(decoder.decode($0)) }
      body(decoder.finish())
    }
  }
}
