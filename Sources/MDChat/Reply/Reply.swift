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
  public let id: String
  /// The token counts so far.
  public private(set) var usage = WireEvent.Usage()
  /// Nil until the server says why the model stopped.
  public private(set) var finishReason: WireEvent.FinishReason?
  /// Why the reply is incomplete. What arrived before it is still in ``parts``.
  public private(set) var failure: WireEvent.Failure?
  /// Whether the reply has ended, by the `end` event or by ``cancel()``. A finish reason or a failure comes before that.
  public private(set) var isFinal = false

  /// Set by the owner of the connection.
  var isReconnecting = false
  private var list: PartList
  private var thinkTags: ThinkTagSplitter
  private var isCancelled = false

  /// An empty reply. Its id is random unless one is given.
  public init(
    id: String? = nil, dialect: Dialect = .chat, definitions: MarkdownStream.DefinitionScope = .wholeDocument,
    limits: Limits = Limits()
  ) {
    self.id = id ?? String(UInt64.random(in: 0 ... .max), radix: 36)
    list = PartList(dialect: dialect, definitions: definitions, limits: limits)
    thinkTags = ThinkTagSplitter(isOn: dialect.rules.contains(.thinkTags))
  }

  /// Makes this empty reply know all the link definitions that `earlier` has read from the same events.
  @_spi(Command) public mutating func takeDefinitions(from earlier: Reply) {
    list.knownDefinitions = earlier.list.knownDefinitions
  }

  /// - Complexity: O(the number of parts).
  public var parts: [Part] { list.current }

  /// The markdown of the text parts, with a blank line between two.
  ///
  /// - Complexity: O(its length).
  public var text: String {
    parts.compactMap { if case .text(let markdown) = $0.content { markdown.source } else { nil } }.joined(
      separator: "\n\n")
  }

  /// The sources among the parts, each once, in the order first cited.
  public var sources: [WireEvent.Source] { list.sources }

  /// The limits that its text has gone past.
  public var exceededLimits: Set<Limits.Kind> { list.exceededLimits }

  /// What a front should tell its user is going on.
  public var status: Status {
    if isCancelled { return .cancelled }
    if failure != nil { return .failed }
    if isFinal { return .finished }
    return isReconnecting ? .reconnecting : list.status
  }

  /// - Complexity: For text, that of `MarkdownStream.append`.
  public mutating func apply(_ event: WireEvent) {
    if case .usage(let counts) = event {
      usage.inputTokens = counts.inputTokens ?? usage.inputTokens
      usage.outputTokens = counts.outputTokens ?? usage.outputTokens
    }
    guard !isFinal else { return }
    switch event {
    case .text(let text) where thinkTags.isDone: list.add(text, as: .text)
    case .text(let text): for piece in thinkTags.split(text) { list.apply(piece) }
    case .finish(let reason): finishReason = reason
    case .failure(let failure): self.failure = self.failure ?? failure
    case .end: end()
    case .partEnd, .toolCall, .handoff, .stepReset:
      for piece in thinkTags.flush() { list.apply(piece) }
      list.apply(event)
    default: list.apply(event)
    }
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
  public func snapshot(showsReasoning: Bool = false) -> Snapshot {
    var sections = list.sections(showsReasoning: showsReasoning)
    if isFinal, let last = Section(sources: sources) { sections.append(open: last) }
    let received = list.received + thinkTags.consumedCount
    return Snapshot(
      sections: sections, receivedCount: received + thinkTags.heldCount, safePrefix: received - list.unsafeCount,
      isFinal: isFinal)
  }

  /// Lets go of the blocks that a renderer has written, so that memory stays flat on a long answer.
  ///
  /// The open part also forgets all its source so far, which leaves ``text``. Give later snapshots only to renderers
  /// that have seen the last one.
  public mutating func release(_ written: WrittenBlocks) {
    list.release(written)
  }

  private mutating func end() {
    for piece in thinkTags.flush() { list.apply(piece) }
    isFinal = true
    list.finish(interrupted: isCancelled || failure != nil || finishReason == .length || finishReason == .filtered)
  }
}

extension Reply: Hashable {
  /// - Complexity: O(the number of parts) for two versions of one reply.
  public static func == (left: Reply, right: Reply) -> Bool {
    left.id == right.id && left.status == right.status && left.isFinal == right.isFinal && left.usage == right.usage
      && left.finishReason == right.finishReason && left.failure == right.failure && left.parts == right.parts
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(id)
  }
}
