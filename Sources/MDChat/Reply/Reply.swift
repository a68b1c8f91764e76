import Bytes
import MDRender
import StreamMarkdown
import StreamWire

/// A model's answer as ordered parts: a pure fold of ``WireEvent``s.
///
/// ```swift
/// var reply = Reply()
/// for event in decoder.decode(bytes) { reply.apply(event) }
/// print(renderer.render(reply.snapshot()), terminator: "")
/// ```
///
/// An event that is out of place changes nothing, and neither does content that comes after the end.
public struct Reply: Identifiable, Sendable {
  public let id: String
  public private(set) var usage = Usage()
  public private(set) var finishReason: FinishReason?
  /// Why the reply is incomplete. What arrived before it is still in ``parts``.
  public private(set) var failure: Failure?
  /// Whether the reply has ended, in any way.
  public private(set) var isFinal = false

  /// Set by the owner of the connection.
  var isReconnecting = false
  @Boxed private var list: PartList
  private var thinkTags: ThinkTagSplitter
  private var isCancelled = false

  public init(
    id: String = "", dialect: Dialect = .chat, definitions: MarkdownStream.DefinitionScope = .wholeDocument,
    limits: Limits = Limits()
  ) {
    self.id = id
    list = PartList(dialect: dialect, definitions: definitions, limits: limits)
    thinkTags = ThinkTagSplitter(isOn: dialect.rules.contains(.thinkTags))
  }

  /// - Complexity: O(the number of parts).
  public var parts: [Part] { list.parts }

  /// The markdown of the text parts, with a blank line between two.
  ///
  /// - Complexity: O(its length).
  public var text: String {
    parts.compactMap { if case .text(let markdown) = $0.content { markdown.source } else { nil } }.joined(
      separator: "\n\n")
  }

  /// The sources among the parts, each once, in the order first cited.
  public var sources: [Source] { list.sources }

  /// The limits that its text has gone past.
  public var exceededLimits: Set<Limits.Kind> { list.exceededLimits }

  public var status: Status {
    if isCancelled { return .cancelled }
    if failure != nil { return .failed }
    if isFinal { return .finished }
    return isReconnecting ? .reconnecting : list.status
  }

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

  /// What a ``Renderer`` draws: text, cards, a line for each tool call and handoff, and at the end the sources.
  ///
  /// - Parameter showsReasoning: Must be the same for every snapshot given to one renderer.
  /// - Complexity: O(the parts from the first one that is still open).
  public func snapshot(showsReasoning: Bool = true) -> Snapshot {
    let sections = list.sections(showsReasoning: showsReasoning, last: isFinal ? Section(sources: sources) : nil)
    let received = list.received + thinkTags.consumedCount
    return Snapshot(
      sections: sections, received: received + thinkTags.heldCount, safePrefix: received - list.unsafeCount,
      isFinal: isFinal)
  }

  /// Lets go of the blocks and the source that a renderer has written, so that memory stays flat on a long answer.
  public mutating func release(_ written: WrittenPart) {
    list.release(written)
  }

  private mutating func end() {
    for piece in thinkTags.flush() { list.apply(piece) }
    isFinal = true
    list.finish(interrupted: isCancelled || failure != nil || finishReason == .length || finishReason == .filtered)
  }
}
