import MDBytes
import MDRender
import StreamMarkdown
import StreamWire

/// A model's answer as ordered parts: a pure fold of `WireEvent`s.
///
/// ```swift
/// var reply = Reply()
/// for event in decoder.decode(bytes) { reply.apply(event) }
/// for event in decoder.finish() { reply.apply(event) }
/// print(renderer.render(reply.snapshot()), terminator: "")
/// ```
///
/// An event that is out of place changes nothing, and neither does content that comes after the end.
public struct Reply: Identifiable, Sendable {
  /// The same for all its versions.
  public let id: String
  /// The token counts and the cost so far.
  public internal(set) var usage = WireEvent.Usage()
  /// Nil until the server says why the model stopped. Of several turns, it is the last one's.
  public internal(set) var finishReason: WireEvent.FinishReason?
  /// Why the reply is incomplete. What arrived before it is still in ``parts``.
  public internal(set) var failure: WireEvent.Failure?
  /// Whether the reply has ended, by the `end` event or by ``cancel()``. A finish reason or a failure comes before that.
  public internal(set) var isFinal = false
  /// When it began, in seconds since 1970. `MDFoundation` gives it as `date`.
  public var timestamp: Double?

  /// The same for all its versions. A restored reply has the same id, but none of their history.
  package let lineage = UInt64.random(in: 0 ... .max)
  /// Set by the owner of the connection.
  var isReconnecting = false
  /// Boxed, so that passing a reply on copies no part.
  @Boxed var list: PartList
  var splitter: ControlSplitter
  var isCancelled = false
  /// The revision of the sections at the last frame that was drawn from a snapshot.
  var drawnRevision: Int?
  /// Whether it lets go of nothing, since it is still to be read.
  package var isKept = false
  /// The last text that ``setText(_:)`` was given.
  private var cumulativeText = ""
  /// The counts of the responses before the one that is being read.
  private var earlierUsage = WireEvent.Usage()

  /// An empty reply. Its id is random unless one is given.
  public init(
    id: String? = nil, dialect: Dialect = .chat, definitions: MarkdownStream.DefinitionScope = .wholeDocument,
    limits: Limits = Limits()
  ) {
    self.id = id ?? Self.randomID()
    list = PartList(dialect: dialect, definitions: definitions, limits: limits)
    splitter = ControlSplitter(dialect: dialect)
  }

  /// A finished reply of these parts, as for a preview or a message from a store of your own.
  ///
  /// The parts are numbered anew, and their text is read in `dialect`.
  public init(id: String? = nil, parts: [Part], dialect: Dialect = .chat) {
    self.init(id: id, dialect: dialect)
    for part in parts { list.add(part) }
    end()
  }

  static func randomID() -> String { String(UInt64.random(in: 0 ... .max), radix: 36) }

  /// Makes this empty reply know all the link definitions that `earlier` has read from the same events.
  package mutating func takeDefinitions(from earlier: Reply) {
    list.knownDefinitions = earlier.list.knownDefinitions
  }

  /// - Complexity: O(the number of parts).
  public var parts: [Part] { list.current }

  /// The markdown of the text parts, with a blank line between two.
  ///
  /// - Complexity: O(its length).
  public var text: String {
    let texts = parts.compactMap { part -> String? in
      guard !part.author.isSubagent, case .text(let markdown) = part.content else { return nil }
      return markdown.source
    }
    return texts.joined(separator: "\n\n")
  }

  /// How much of each call its snapshots show. Set it before the first event.
  public var toolDetail: ToolDetail {
    get { list.toolDetail }
    set { list.toolDetail = newValue }
  }

  /// Where the text draws on ``sources``, if the server has said so.
  ///
  /// - Complexity: O(the length of the text) for each citation.
  public var citations: [Citation] { list.resolvedCitations }

  /// The sources among the parts, each once, in the order first cited.
  public var sources: [WireEvent.Source] { list.sources }

  /// How many bytes of text and reasoning have arrived.
  public var receivedCount: Int { list.received + splitter.consumedCount + splitter.heldCount }

  /// How many of those can change no more.
  @inline(__always) var safePrefix: Int { list.received + splitter.consumedCount - (list.open?.unsafeCount ?? 0) }

  /// Whether it has ended with nothing for the reader or the host, unless they want reasoning or sources.
  package var isBlank: Bool {
    guard isFinal, !list.hasWords else { return false }
    return parts.allSatisfy { part in
      switch part.content {
      case .text, .reasoning, .source: true
      default: false
      }
    }
  }

  package var hasReasoning: Bool { parts.contains { if case .reasoning = $0.content { true } else { false } } }

  /// The end tokens and the markup of calls that have been taken out of its text.
  package var leakedMarkup: [String] { splitter.leaks }

  /// Whether the token limit or a filter has stopped the model.
  package var isCutShort: Bool { finishReason == .length || finishReason == .filtered }

  /// The limits that its text has gone past.
  public var exceededLimits: Set<Limits.Kind> { list.exceededLimits }

  /// What a front should tell its user is going on.
  public var status: Status {
    if isCancelled { return .cancelled }
    if failure != nil { return .failed }
    if isFinal { return .finished }
    if isReconnecting { return .reconnecting }
    switch list.speaker {
    case .nobody: return .handoffPending
    case .agent: return .humanActive
    case .model: return list.open.map { $0.channel == .text ? .generating : .thinking } ?? statusOfClosedParts
    }
  }

  /// Whether text of the answer is open. It costs less to ask than ``status``.
  package var isWritingText: Bool { @inline(__always) get { list.open?.channel == .text } }

  private var statusOfClosedParts: Status { @inline(never) get { list.parts.status } }

  /// - Complexity: For text, that of `MarkdownStream.append`.
  public mutating func apply(_ event: WireEvent) {
    if case .usage(let counts) = event {
      usage.inputTokens = counts.inputTokens.map { $0 &+ (earlierUsage.inputTokens ?? 0) } ?? usage.inputTokens
      usage.outputTokens = counts.outputTokens.map { $0 &+ (earlierUsage.outputTokens ?? 0) } ?? usage.outputTokens
      usage.cost = counts.cost.map { $0 + (earlierUsage.cost ?? 0) } ?? usage.cost
    }
    guard !isFinal else { return }
    switch event {
    case .text(let text): splitter.read(text, into: &_list.wrappedValue)
    case .finish(let reason): finishReason = reason
    case .failure(let failure): self.failure = self.failure ?? failure
    case .end: end()
    case .turnEnd: endTurn()
    case .partEnd, .toolCall, .handoff, .stepReset, .textReset, .subagent, .attachment, .note:
      flushHeldText()
      list.apply(event)
    default: list.apply(event)
    }
  }

  /// Takes the whole text so far, from a source that gives snapshots and not deltas. It may rewrite the end of the last.
  ///
  /// - Complexity: O(its length) to compare it. It is parsed again only if a complete line has changed.
  public mutating func setText(_ text: String) {
    guard !isFinal else { return }
    replaceText(cumulativeText, with: text)
    cumulativeText = text
  }

  mutating func replaceText(_ old: String, with new: String) {
    let (removedCount, added) = new.difference(atEndOf: old)
    guard removedCount > 0 else { return apply(.text(added)) }
    if splitter.isPlain, list.replaceEndOfText(count: removedCount, with: added) { return }
    // The change reaches into an earlier part.
    splitter.restart()
    list.apply(.stepReset)
    apply(.text(new))
  }

  /// The calls that the model has left to the host, and that have no result yet. One that it only wrote in its
  /// text is none of them.
  public var pendingCalls: [ToolCall] {
    guard status == .finished, !isCutShort else { return [] }
    return sentCalls.filter { $0.result == nil }
  }

  /// The calls that came as calls, and not in the text.
  package var sentCalls: [ToolCall] {
    let calls = parts.compactMap { if case .toolCall(let call) = $0.content { call } else { nil } }
    return calls.filter { !$0.id.hasPrefix(WrittenCall.idPrefix) }
  }

  /// Gives a call the result of the tool that the host has run. Unlike an event, this also works after the end.
  public mutating func setResult(_ result: ToolCall.Result, ofCall id: String) {
    list.setResult(result, ofCall: id)
  }

  /// Opens a final reply again, for the response that goes on after the results of its calls. Token counts add up.
  ///
  /// A `Presentation` carries on. A `Renderer` that has seen the final snapshot cannot.
  public mutating func resume() {
    guard isFinal else { return }
    isFinal = false
    isCancelled = false
    finishReason = nil
    failure = nil
    cumulativeText = ""
    earlierUsage = usage
    splitter.restart()
    list.startResponse()
  }

  /// Marks an action as taken, which disables the card's others. Returns false if it cannot be: do not act on it then.
  public mutating func take(action: Card.Action.ID, ofCard id: Card.ID) -> Bool {
    guard var card = list.card(id), card.take(action) else { return false }
    list.changeCard(id) { $0 = card }
    return true
  }

  /// Says how an action stands. `ready` and `failed` release it and its rivals.
  public mutating func setState(_ state: Card.Action.State, ofAction action: Card.Action.ID, inCard id: Card.ID) {
    list.changeCard(id) { $0.setState(state, of: action) }
  }

  /// Ends the reply where it stands, as when the user presses stop.
  public mutating func cancel() {
    guard !isFinal else { return }
    isCancelled = true
    end()
  }

  /// What a `Renderer` draws: text, cards, a line for each tool call and handoff, and at the end the sources.
  ///
  /// - Parameter showsReasoning: Must be the same for every snapshot given to one renderer.
  /// - Complexity: O(the logarithm of the number of parts).
  @inline(__always) public func snapshot(showsReasoning: Bool = false) -> Snapshot {
    var sections = list.sections.list(showsReasoning: showsReasoning)
    if let open = list.open, let index = list.sections.index(ofPart: open.index, showsReasoning: showsReasoning) {
      sections = sections.replacing(at: index, with: open.section)
    }
    if isFinal { addSources(to: &sections) }
    return Snapshot(sections: consume sections, receivedCount: receivedCount, safePrefix: safePrefix, isFinal: isFinal)
  }

  /// Lets go of the blocks that a renderer has written, so that memory stays flat on a long answer.
  ///
  /// The open part also forgets all its source so far, which leaves ``text``. Give later snapshots only to renderers
  /// that have seen the last one.
  public mutating func release(_ written: WrittenBlocks) {
    if !isKept { list.release(written) }
  }

  /// Lets go of the open text or reasoning but for its last block, for a front that does not show it.
  package mutating func releaseOpenText() {
    guard let sectionID = list.open?.sectionID, let blockCount = list.open?.section.outline.endIndex else { return }
    release(WrittenBlocks(sectionID: sectionID, blockCount: blockCount - 1))
  }

  package mutating func releaseOpenReasoning() {
    if list.open?.channel == .reasoning { releaseOpenText() }
  }

  /// Empties the parts that are complete, once every renderer has had them, so that memory stays flat on a long run.
  package mutating func releaseCompleteParts() {
    if !isKept { list.releaseCompleteParts() }
  }

  @inline(never) private func addSources(to sections: inout SharedList<Section>) {
    if let last = Section(sources: sources) { sections.append(open: last) }
  }

  /// Whether anything but the model's own will has stopped it.
  package var isInterrupted: Bool { isCancelled || failure != nil || isCutShort }

  mutating func flushHeldText() {
    splitter.flush(into: &_list.wrappedValue)
  }

  private mutating func endTurn() {
    flushHeldText()
    splitter.restart()
    list.endTurn(interrupted: isInterrupted)
  }

  private mutating func end() {
    flushHeldText()
    isFinal = true
    list.finish(interrupted: isInterrupted)
  }
}

extension Reply: Hashable {
  /// - Complexity: O(the number of parts) for two versions of one reply.
  public static func == (left: Reply, right: Reply) -> Bool {
    guard left.id == right.id, left.status == right.status, left.isFinal == right.isFinal else { return false }
    guard left.finishReason == right.finishReason, left.failure == right.failure else { return false }
    return left.usage == right.usage && left.timestamp == right.timestamp && left.parts == right.parts
  }

  /// Hashes its id.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(id)
  }
}
