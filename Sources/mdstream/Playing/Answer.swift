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
  private let feed: Feed
  private let statistics: Statistics?

  /// - Parameter isAtHand: Whether all the input is there already. Nil if it cannot hold saved conversations.
  init(_ turn: Turn, output: Output, settings: CommandSettings, isAtHand: Bool? = nil) {
    self.output = output
    statistics = settings.showsStatistics ? Statistics() : nil
    output.begin(turn)
    feed = Feed(into: output.playback, browser: output.browser, isAtHand: isAtHand)
    feed.onEvents = statistics?.note
  }

  /// Whether the playback's reply is all that it has had.
  var isOneAnswer: Bool { !feed.isSaved && output.browser.selection.view == .messages }
  var isRefused: Bool { feed.isRefused }
  var now: Duration { ContinuousClock.now - start }
  var nextFrame: Duration? { output.playback.nextFrame }
  var wantsNoMore: Bool { feed.wantsNoMore }
  /// What `--stats` reports.
  var figures: [String] { statistics.map { [$0.summary(of: output.playback.reply)] } ?? [] }

  var ending: Ending {
    let outcome = feed.outcome
    return (ExitStatus(code: outcome.status.rawValue), outcome.notices.map(\.description))
  }

  func add(_ bytes: ArraySlice<UInt8>) {
    feed.add(bytes, at: now)
  }

  func endInput() {
    feed.finish(at: now)
  }

  /// Shows what is due, or all that waits.
  mutating func show(atOnce: Bool = false) throws(CommandError) {
    if output.playback.advance(to: atOnce ? nil : now) { hasShown = true }
    try output.draw()
  }

  func interrupt() throws(CommandError) {
    feed.stop()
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
}

extension Turn {
  /// - Parameter isNamed: Whether its path is to stand above it.
  init(reading input: File, at path: String, isNamed: Bool, settings: CommandSettings) {
    self.init()
    title = isNamed && !settings.selection.needsConversations ? path : nil
    isDocument = [".md", ".markdown"].contains(where: path.lowercased().hasSuffix)
    if input.isTerminal { source = .typed }
    guard let facts = Platform.facts(ofFile: input.descriptor), facts.isRegular, !settings.follows else { return }
    source = .file(size: facts.size) { body in
      var decoder = settings.playback.decoder
      input.peek { body(decoder.decode($0)) }
      body(decoder.finish())
    }
  }
}
