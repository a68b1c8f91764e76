import MDChat
import StreamWire

/// One answer on its way from bytes to frames: decoded, paced and presented.
struct Answer {
  var presenter: Presenter
  private(set) var hasShown = false

  private let terminal: Terminal?
  private let start = ContinuousClock.now
  private var decoder: WireDecoder
  private var pacer: EventPacer
  private var statistics: Statistics?

  /// - Parameter input: Nil for a program that we run.
  init(input: File?, output: Output, settings: Settings) {
    terminal = output.terminal
    presenter = Presenter(input: input, output: output, settings: settings)
    decoder = WireDecoder(format: settings.format, streamsJSONAnswers: settings.dialect.rules.contains(.bareJSON))
    pacer = EventPacer(pace: presenter.display.pace, pacesReasoning: presenter.display.showsReasoning)
    statistics = settings.showsStatistics ? Statistics() : nil
  }

  var now: Duration { ContinuousClock.now - start }
  var nextFrame: Duration? { pacer.nextFrame }
  /// What `--stats` reports.
  var figures: String? { statistics?.summary(of: presenter.reply) }

  mutating func add(_ bytes: ArraySlice<UInt8>) {
    add(events: decoder.decode(bytes))
  }

  mutating func endInput() {
    add(events: decoder.finish())
  }

  /// Shows what is due, or all that waits.
  mutating func show(atOnce: Bool = false) throws(CommandError) {
    let events = atOnce ? pacer.takeAll() : pacer.take(at: now)
    if !events.isEmpty { hasShown = true }
    try presenter.show(events)
  }

  /// What the decoder holds back is shown too, but the stream did not end by itself.
  mutating func interrupt() throws(CommandError) {
    let held = decoder.finish().filter { event in
      switch event {
      case .text, .jsonAnswer: true
      default: false
      }
    }
    try presenter.show(pacer.takeAll() + held)
    try presenter.cancel()
  }

  mutating func handle(_ signal: Platform.Signal) throws(CommandError) {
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
    case .end, .childChanged: break
    }
  }

  private mutating func add(events: [WireEvent]) {
    let now = now
    statistics?.note(events, at: now)
    pacer.add(events, at: now)
  }
}
