import MDBytes
import MDChat
import MDRender
import StreamWire

/// Folds the events of one input into a reply, and writes its frames.
struct Presenter {
  private(set) var reply: Reply
  let display: Display
  /// Whether to say so if nothing has arrived. At first it is not, since that would only flash.
  var showsWaiting = false

  private let output: Output
  private var chunker: Chunker?
  private var saver = SourceRenderer(showsControls: false)
  private var warnings: [String] = []
  private var needsFrame = false
  /// The status for which the painter has its word and the terminal is claimed.
  private var shownStatus: Reply.Status?
  private var code = CodeCursor()
  private var fold: ReasoningFold?
  /// Whether something else may have left the cursor within a row.
  private var needsFreshRow = true

  /// - Parameter input: Nil for a program that we run.
  init(input: File?, output: Output, settings: Settings) {
    self.output = output
    display = Display(input: input, output: output, settings: settings)
    if let input, display.readsAhead {
      reply = Reply(knowingDefinitionsOf: input, format: settings.format, dialect: settings.dialect)
    } else {
      reply = Reply(dialect: settings.dialect, definitions: display.definitions, limits: display.limits)
    }
    fold = settings.reasoning == .fold && display.isLive ? ReasoningFold() : nil
    reply.toolDetail = settings.toolDetail
    chunker = settings.chunkSize.map(Chunker.init)
    display.live?.renderer.showsPreview = output.terminal?.isInForeground == true
  }

  mutating func finish() -> Outcome {
    let isAllHidden = reply.status != .cancelled && !display.showsReasoning && fold == nil && reply.parts.count == 1
    if isAllHidden, case .reasoning = reply.parts[0].content {
      warn("the reply holds only reasoning, which '--reasoning show' prints")
    }
    return Outcome(reply, warnings: warnings)
  }

  mutating func show(_ events: [WireEvent]) throws(CommandError) {
    for event in events { try apply(event) }
    if needsFrame { try draw() }
    try output.flush()
  }

  mutating func cancel() throws(CommandError) {
    guard !reply.isFinal else { return }
    reply.cancel()
    try redraw()
  }

  /// Draws the live region for the terminal as it is now.
  mutating func redraw() throws(CommandError) {
    let hasLiveRegion = display.isLive && !reply.isFinal
    if hasLiveRegion || reply.status == .cancelled { needsFrame = true }
    try show([])
  }

  mutating func resize() {
    if let size = output.terminal?.size { display.live?.renderer.resize(columns: size.columns, rows: size.rows) }
  }

  /// Erases the live region, and says whether it may come back.
  mutating func clear(showsPreview: Bool) throws(CommandError) {
    try output.write(display.live?.renderer.clear() ?? "")
    try output.flush()
    display.live?.renderer.showsPreview = showsPreview
    needsFreshRow = true
    shownStatus = nil
  }

  private mutating func apply(_ event: WireEvent) throws(CommandError) {
    switch event {
    case .warning(let message): return warn(message)
    case .text where reply.isFinal: return warn("text after the end of the stream was left out")
    case .usage: return reply.apply(event)
    case _ where reply.isFinal: return
    case .text(let text) where chunker != nil: return try applyInChunks(text, as: WireEvent.text)
    case .reasoning(let text) where chunker != nil: return try applyInChunks(text, as: WireEvent.reasoning)
    case .stepReset: warn("the server withdrew part of the answer, which had been printed")
    // Where an open card is printed must not depend on how the bytes arrived.
    case .card, .cardEnd: if needsFrame { try draw() }
    case .end where !display.isLive: if needsFrame { try draw() }
    default: break
    }
    reply.apply(event)
    needsFrame = true
    guard fold != nil else { return }
    if let line = fold?.note(isThinking: reply.status == .thinking) { display.live?.renderer.addNote(line) }
    try draw()
  }

  private mutating func applyInChunks(_ text: String, as event: (String) -> WireEvent) throws(CommandError) {
    var chunker = chunker
    defer { self.chunker = chunker }
    try chunker?.cut(text) { delta, heldCount throws(CommandError) in
      reply.apply(event(delta))
      try draw(heldCount: heldCount)
    }
  }

  private mutating func draw(heldCount: Int = 0) throws(CommandError) {
    needsFrame = false
    if output.makesCopies { updateCopies() }
    if display.isLive { updateStatus() }
    // Text that is never repainted may follow a prompt, as that of `cat` does.
    let startsRow = needsFreshRow && display.isLive && !reply.isFinal
    try output.write { bytes in
      let start = bytes.count
      display.draw(&reply, heldCount: heldCount, into: &bytes)
      guard startsRow, bytes.count > start else { return }
      bytes.insert(output.terminal?.freshRow ?? "", at: start)
      needsFreshRow = false
    }
  }

  private mutating func updateStatus() {
    let status = reply.status
    // Most frames come while the model writes, which needs no word.
    guard status != .generating || shownStatus != status else { return }
    shownStatus = status
    display.live?.renderer.status = word(for: status)
    output.terminal?.claim()
  }

  /// Gives `--save` and the picker of code what is new, before a frame lets go of it.
  @inline(never) private mutating func updateCopies() {
    output.saved?.add(saver.render(reply.snapshot(showsReasoning: display.showsReasoning)))
    if let picker = output.code { code.advance(in: reply.snapshot(), picker: picker) }
  }

  private func word(for status: Reply.Status) -> String? {
    switch status {
    case .waiting: showsWaiting ? "waiting" : nil
    case .thinking: display.showsReasoning ? nil : fold?.preview(of: reply) ?? "thinking"
    default: nil
    }
  }

  private mutating func warn(_ message: String) {
    if !warnings.contains(message) { warnings.append(message) }
  }
}
