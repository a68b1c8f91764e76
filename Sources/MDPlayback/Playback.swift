import MDBytes
import MDChat
import MDRender
import StreamMarkdown
import StreamWire

/// Turns the events of each turn into the bytes of one form. The command, the C library and the web component all run on it.
///
/// A front begins a turn, adds events as they arrive, has those that are due applied and drawn, and takes the output.
/// This decides which events need a frame before them, and what a link definition may do.
package final class Playback {
  /// A second form that reads the same turns, such as a copy of the markdown.
  package final class Copy {
    @exclusivity(unchecked) package var output = ByteBuffer()
    fileprivate let form: any Form

    package init(_ form: any Form) {
      self.form = form
    }
  }

  /// Where the output stands, since a blank line parts two turns of text.
  private enum Place { case start, withinTurn, betweenTurns }

  /// A file of up to this many bytes is read once, and its output waits for a late definition with the tree in memory.
  private static let smallFileSize = 512 << 10
  private static let fullSize = 1 << 16

  /// The frames that the front has not taken yet.
  @exclusivity(unchecked) package var output = ByteBuffer()
  /// Called between frames when there is much output, for a front that can take it then.
  package var onFullOutput: (() -> Void)?

  package let settings: Settings
  package let form: any Form
  /// That of the turn in hand.
  private(set) var dialect = Dialect.chat
  private let copies: [Copy]
  @exclusivity(unchecked) private var intake = Intake(reply: Reply(id: ""))
  @exclusivity(unchecked) private var needsFrame = false
  @exclusivity(unchecked) private var now = Duration.zero
  @exclusivity(unchecked) private var place = Place.start
  @exclusivity(unchecked) private var manner = Manner.text
  @exclusivity(unchecked) private var showsReasoning = false
  private var chunker: Chunker?

  /// - Parameter settings: As `Settings.settled(for:)` gives them, with the form.
  package init(settings: Settings, form: any Form, copies: [Copy] = []) {
    self.settings = settings
    self.copies = copies
    self.form = form
  }

  package var isLive: Bool { manner == .live }
  /// Of the turn in hand. What has been written has been let go.
  package var reply: Reply { intake.reply }
  package var outcome: Reply.Outcome { intake.outcome }
  package var status: Reply.Outcome.Status { intake.status }
  /// When more is due. Nil while nothing waits.
  package var nextFrame: Duration? { intake.nextFrame }

  package func begin(_ turn: Turn) {
    if let saved = turn.saved { play("**\(saved.name.asLiteralMarkdown)**\n", as: .speaker(saved)) }
    showsReasoning = settings.showsReasoning(in: turn)
    dialect = turn.dialect(under: settings)
    if place == .withinTurn { place = .betweenTurns }
    let start = output.count
    manner = form.begin(turn, into: &output)
    if output.count > start { noteWriting(at: start, leadingTo: .betweenTurns) }
    for copy in copies { _ = copy.form.begin(turn, into: &copy.output) }
    let pace = settings.pace ?? (isLive && settings.chunkSize == nil ? .adaptive : .off)
    intake = Intake(reply: reply(for: turn), pace: pace, showsReasoning: showsReasoning || foldsReasoning)
    chunker = settings.chunkSize.map { Chunker(size: $0) }
    needsFrame = false
  }

  /// Shows markdown of our own making, as a turn of its own.
  func play(_ markdown: String, as label: Turn.Label?) {
    var turn = Turn()
    turn.source = .typed
    turn.label = label
    begin(turn)
    applyAtOnce(.text(markdown))
    applyAtOnce(.end)
    draw()
  }

  /// Ends a turn that has had no event, since its input holds turns of its own.
  func abandonTurn() {
    guard isLive else { return }
    applyAtOnce(.end)
    draw()
  }

  /// For what is no stream, and so has no pace.
  func applyAtOnce(_ event: WireEvent) {
    apply(event)
  }

  /// Queues events that have arrived at this time.
  package func add(_ events: [WireEvent], at now: Duration) {
    self.now = now
    intake.add(events, at: now)
  }

  /// Applies the events that are due at a time, or with nil all that wait. Returns whether there were any.
  @discardableResult
  package func advance(to time: Duration?) -> Bool {
    now = time ?? now
    let events = intake.takeEvents(dueAt: time)
    for event in events { apply(event) }
    return !events.isEmpty
  }

  /// Adds a frame to the output, if anything has changed.
  package func draw() {
    guard needsFrame else { return }
    drawFrame(heldCount: 0)
    releaseHiddenReasoning()
  }

  /// Ends the turn where it stands, with all that has arrived.
  ///
  /// - Parameter held: What the decoder gives up for that.
  package func stop(adding held: [WireEvent]) {
    advance(to: nil)
    guard !intake.reply.isFinal else { return }
    intake.stop(adding: held)
    needsFrame = true
  }

  /// Makes a live region be drawn again, as after a change of the screen.
  package func invalidate() {
    if isLive, !intake.reply.isFinal { needsFrame = true }
  }

  /// Ends the output. Returns what the user asked for and did not get, if anything.
  package func close() -> Lack? {
    draw()
    let lacks = copies.map { $0.form.close(into: &$0.output) } + [form.close(into: &output)]
    return lacks.compactMap { $0 }.first
  }

  /// Whether reasoning shows only while it goes on. Where nothing is repainted, a fold hides it.
  private var foldsReasoning: Bool { settings.reasoning == .fold && isLive }

  private func reply(for turn: Turn) -> Reply {
    var reply: Reply
    switch (manner, turn.source) {
    case (.revises, _), (.waitsForDefinitions, .stream), (.waitsForDefinitions, .typed):
      reply = Reply(id: turn.id, dialect: dialect)
    case (.verbatim, _), (_, .stream), (_, .typed):
      reply = Reply(id: turn.id, dialect: dialect, definitions: .laterText)
    // A replay must not stall at a `[label]`.
    case (_, .file(let size, _)) where size <= Self.smallFileSize && !settings.isReplay:
      var limits = Limits()
      limits.revisedSize = .max
      reply = Reply(id: turn.id, dialect: dialect, limits: limits)
    case (_, .file(_, let peek)):
      reply = Reply(id: turn.id, dialect: dialect, knowingDefinitionsIn: peek)
    }
    reply.toolDetail = turn.saved != nil && settings.foldsCalls ? .full : settings.toolDetail
    reply.isKept = settings.keepsAnswer
    return reply
  }

  private func apply(_ event: WireEvent) {
    switch event {
    case .warning, .usage: return intake.apply(event)
    case _ where intake.reply.isFinal: return intake.apply(event)
    case .text(let text) where chunker != nil: return applyInChunks(text) { .text($0) }
    case .reasoning(let text) where chunker != nil: return applyInChunks(text) { .reasoning($0) }
    // Where an open card is printed must not depend on how the bytes arrived.
    case .card, .cardEnd: draw()
    case .end where !isLive, .turnEnd where !isLive: draw()
    default: break
    }
    intake.apply(event)
    needsFrame = true
    // A fold's line has to come before the next part, and how a turn ended is known only until the next one ends.
    if foldsReasoning || event.endsTurn { draw() }
  }

  @inline(__always) private func applyInChunks(_ text: String, as event: (String) -> WireEvent) {
    var chunker = chunker
    chunker?.cut(text) { delta, heldCount in
      intake.apply(event(delta))
      drawFrame(heldCount: heldCount)
    }
    self.chunker = chunker
    releaseHiddenReasoning()
  }

  @inline(__always) private func drawFrame(heldCount: Int) {
    needsFrame = false
    if !copies.isEmpty { drawCopies() }
    let start = output.count
    form.draw(&intake.reply, at: Frame(time: now, heldCount: heldCount), into: &output)
    if place != .withinTurn, output.count > start { noteWriting(at: start, leadingTo: .withinTurn) }
    if output.count >= Self.fullSize { onFullOutput?() }
  }

  @inline(never) private func drawCopies() {
    for copy in copies { copy.form.draw(&intake.reply, at: Frame(time: now, mayRelease: false), into: &copy.output) }
  }

  private func noteWriting(at start: Int, leadingTo next: Place) {
    if place == .betweenTurns, manner == .text || isLive { output.insert("\n", at: start) }
    place = next
  }

  private func releaseHiddenReasoning() {
    if !showsReasoning { intake.reply.releaseOpenReasoning() }
  }
}

extension WireEvent {
  fileprivate var endsTurn: Bool {
    if case .turnEnd = self { true } else { false }
  }
}
