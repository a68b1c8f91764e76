import MDBytes
import MDRender
import StreamMarkdown
import StreamWire

/// The parts of a reply, and the sections that show them. Parts are only added, so an index is an id.
struct PartList: Sendable {
  /// What a later event uses to name an earlier part.
  enum Key: Hashable {
    case toolCall(String), card(String), source(String), value(name: String, id: String)
  }

  let dialect: Dialect
  /// Nil for the open text, and once the server has withdrawn one. Its section stays, since that may have been printed.
  var parts = PartTable()
  var sections = SectionList()
  var indices: [Key: Int] = [:]
  /// Nil unless it has had a handoff, or its conversation has said who was speaking.
  var knownSpeaker: Reply.Speaker?
  /// The call whose subagent is at work.
  var subagent: String?
  var toolDetail = Reply.ToolDetail.line
  /// The calls whose line may still change, oldest first.
  var growingCalls: [Int] = []
  /// Each with the id of its text.
  var citations = SharedList<(part: Int, citation: Citation)>()
  private(set) var lastText: Int?
  /// The same, unless reasoning has come since: the server's text may have been all in think tags.
  private var textToReset: Int?
  /// Reasoning that came in the middle of the open text. It becomes a part once that ends.
  private var interjection = ChunkedText()
  /// The parts before this one have been emptied.
  private var releasedCount = 0
  /// How many bytes of text and reasoning have been added.
  private(set) var received = 0
  private(set) var hasReleasedText = false
  /// Whether some text that has ended is more than white space.
  private(set) var hasWords = false

  let definitions: MarkdownStream.DefinitionScope
  let limits: Limits
  private var limitsOfClosedText: Set<Limits.Kind> = []
  private(set) var open: TextPart?
  private var stepStart = 0
  /// The link definitions of each text, by its index: those read so far, or those of an earlier reading.
  var knownDefinitions: [Int: KnownDefinitions] = [:]

  init(dialect: Dialect, definitions: MarkdownStream.DefinitionScope, limits: Limits) {
    self.limits = limits
    self.dialect = dialect
    self.definitions = definitions
  }

  var current: [Reply.Part] {
    parts.indices.compactMap { $0 == open?.index ? open?.part : parts[$0] }
  }

  var sources: [Source] {
    parts.compactMap { if case .source(let source) = $0?.content { source } else { nil } }
  }

  var exceededLimits: Set<Limits.Kind> { limitsOfClosedText.union(open?.stream.exceededLimits ?? []) }

  var speaker: Reply.Speaker { knownSpeaker ?? .model }

  var author: Reply.Author {
    if case .agent(let name) = speaker { return .agent(name: name) }
    return subagent.map { .subagent(call: $0) } ?? .model
  }

  mutating func apply(_ event: WireEvent) {
    switch event {
    case .text(let text): add(text, as: .text)
    case .reasoning(let text): add(text, as: .reasoning)
    case .jsonAnswer(let json): add(json: json)
    case .partEnd: if open?.hasOpenSpan == true { open?.isEnded = true } else { closeText() }
    case .toolCall(let id, let name): startCall(id: id, name: name)
    case .toolArguments(let id, let fragment): addArguments(fragment, toCall: id)
    case .toolArgumentsEnd(let id, let json): endArguments(json, ofCall: id)
    case .toolResult(let id, let output, let isError): setResult(.init(output: output, isError: isError), ofCall: id)
    case .toolRunning(let id): markRunning(call: id)
    case .subagent(let call):
      closeText()
      subagent = call
    case .source(let source): add(source)
    case .citation(let citation): if let lastText { citations.appendSealed((lastText, citation)) }
    case .attachment(let attachment):
      closeText()
      append(.attachment(attachment), key: nil, isComplete: true)
    case .data(let name, let id, let json): set(Reply.Value(name: name, id: id, json: json))
    case .card(let id, let body): setCard(id: id, body: body)
    case .cardEnd(let id): if let index = indices[.card(id)] { complete(at: index) }
    case .handoff(let handoff): add(handoff)
    case .note(let text): add(note: text)
    case .stepStart: stepStart = parts.count
    case .stepReset: resetStep()
    case .textReset: resetText()
    case .usage, .finish, .failure, .warning, .turnEnd, .end: break
    }
  }

  mutating func add(_ text: String, as channel: TextPart.Channel) {
    guard !text.isEmpty else { return }
    received += text.utf8.count
    if channel == .reasoning, open?.isUnfinishedAnswer == true { return interjection.append(text) }
    if open?.takesMore(of: channel) != true { startText(channel) }
    open?.append(text)
  }

  mutating func add(json: String) {
    startText(.text)
    open?.append(json: json)
    received += json.utf8.count
    closeText()
  }

  /// Replaces the last `count` bytes of the open text. Returns false, changing nothing, if it has fewer.
  mutating func replaceEndOfText(count: Int, with text: String) -> Bool {
    guard let old = open, old.channel == .text, count <= old.source.string.utf8.count else { return false }
    if open?.retract(count) != true {
      // Output that only appends cannot take sealed text back, so it gets the whole text again, after a note.
      var cut = old
      cut.stream.finish(interrupted: true)
      sections[old.index] = cut.section
      sections.appendNote(Section(withdrawalNoteWithID: sections.spareID))
      open = TextPart(
        index: old.index, sectionID: sections.spareID, channel: .text, author: old.author,
        stream: newStream(knowing: nil))
      open?.append(old.source(droppingLast: count))
      if let section = open?.section { sections.move(part: old.index, to: section) }
    }
    add(text, as: .text)
    return true
  }

  /// Shows that the open text was reasoning all along.
  ///
  /// - Parameters:
  ///   - opener: A tag that it starts with, and that was taken for a word.
  ///   - wasPrinted: Whether its section has to stay, with the note of any reset below it.
  mutating func turnTextIntoReasoning(droppingFirst opener: [UInt8], wasPrinted: Bool) {
    guard let text = open, text.channel == .text else { return }
    let source = text.source.string.utf8.drop { $0.isWhitespace }
    let reasoning = String(bytes: Array(source.dropFirst(source.starts(with: opener) ? opener.count : 0)))
    let hadWords = hasWords
    closeText()
    hasWords = hadWords
    if !wasPrinted { sections.empty(part: text.index) }
    if wasPrinted { withdraw(text.index..<text.index + 1) } else { parts[text.index] = nil }
    startText(.reasoning)
    open?.append(reasoning)
    closeText()
    if wasPrinted { sections.empty(part: parts.count - 1) }
  }

  /// Makes the list take the parts of another response, whose calls may have the same ids.
  mutating func startResponse() {
    indices = indices.filter { if case .toolCall = $0.key { false } else { true } }
    stepStart = parts.count
  }

  /// The next turn's calls may have the ids of those that are done. A call that runs in the background stays known.
  mutating func endTurn(interrupted: Bool) {
    closeText(interrupted: interrupted)
    stopGrowingCalls()
    indices = indices.filter { key, index in
      guard case .toolCall = key, case .toolCall(let call) = parts[index]?.content else { return true }
      return call.result == nil
    }
    stepStart = parts.count
  }

  mutating func finish(interrupted: Bool) {
    closeText(interrupted: interrupted)
    stopGrowingCalls()
    for index in parts.indices { complete(at: index) }
  }

  mutating func release(_ written: WrittenBlocks) {
    guard open?.sectionID == written.sectionID else { return }
    open?.stream.releaseBlocks(before: written.blockCount, keepsRevising: written.keepsRevising)
    // Until then, a lone closer may still show all of it to be reasoning.
    if open?.isPartlySealed == true { open?.releaseSource() }
    hasReleasedText = true
  }

  mutating func releaseCompleteParts() {
    while releasedCount < parts.count, releasedCount != open?.index, sections[releasedCount]?.isComplete != false {
      defer { releasedCount += 1 }
      sections.empty(part: releasedCount)
      knownDefinitions[releasedCount] = nil
      guard let content = parts[releasedCount]?.content.emptied else { continue }
      parts[releasedCount]?.content = content
      parts[releasedCount]?.isEmptied = true
      hasReleasedText = true
    }
  }

  mutating func closeText(interrupted: Bool = false) {
    guard var text = open.take() else { return }
    text.stream.finish(interrupted: interrupted)
    limitsOfClosedText.formUnion(text.stream.exceededLimits)
    if text.channel == .text, text.stream.blocks.endIndex > 0 { hasWords = true }
    parts[text.index] = text.part
    sections[text.index] = text.section
    knownDefinitions[text.index] = text.stream.knownDefinitions
    guard interjection.count > 0 else { return }
    let reasoning = interjection.string
    interjection = ChunkedText()
    startText(.reasoning)
    open?.append(reasoning)
    closeText()
  }

  @discardableResult
  mutating func append(_ content: Reply.Content, key: Key?, by author: Reply.Author? = nil, isComplete: Bool) -> Int {
    if open?.isEnded == true { closeText() }
    let part = Reply.Part(id: parts.count, author: author ?? self.author, content: content, isComplete: isComplete)
    parts.append(part)
    sections.append(Section(part, tools: toolDetail))
    if let key { indices[key] = part.id }
    return part.id
  }

  mutating func complete(at index: Int) {
    if parts[index]?.isComplete == false { parts[index]?.isComplete = true }
    if sections[index]?.isComplete == false { sections[index]?.isComplete = true }
  }

  private func newStream(knowing known: KnownDefinitions?) -> MarkdownStream {
    MarkdownStream(dialect: dialect, definitions: definitions, limits: limits, knowing: known)
  }

  mutating func startText(_ channel: TextPart.Channel, by author: Reply.Author? = nil) {
    closeText()
    // A call's line must not hold back the text after it.
    stopGrowingCalls()
    let index = parts.count
    if channel == .text { lastText = index }
    textToReset = channel == .text ? index : nil
    let stream = newStream(knowing: knownDefinitions[index])
    open = TextPart(index: index, sectionID: index, channel: channel, author: author ?? self.author, stream: stream)
    parts.append(nil)
    sections.append(open?.section)
  }

  private mutating func resetStep() {
    closeText(interrupted: true)
    withdraw(parts.indices[stepStart...])
    indices = indices.filter { $0.value < stepStart }
    stepStart = parts.count
  }

  private mutating func resetText() {
    let index = textToReset.take()
    closeText(interrupted: true)
    if let index { withdraw(index..<index + 1) }
  }

  private mutating func withdraw(_ withdrawn: Range<Int>) {
    let wasShown = withdrawn.contains { parts[$0] != nil && sections[$0] != nil }
    for index in withdrawn {
      complete(at: index)
      parts[index] = nil
    }
    guard wasShown else { return }
    sections.append(Section(withdrawalNoteWithID: parts.count))
    parts.append(nil)
  }
}

extension Reply.Content {
  /// The same kind of part without its bulk. Nil if it has none, or still needs it.
  fileprivate var emptied: Reply.Content? {
    switch self {
    case .text: return .text(Reply.Markdown(blocks: SharedList(), text: ChunkedText()))
    case .reasoning: return .reasoning(Reply.Markdown(blocks: SharedList(), text: ChunkedText()))
    case .attachment: return .attachment(Attachment(address: nil))
    case .toolCall(let call):
      return call.result.map {
        .toolCall(Reply.ToolCall(id: "", name: "", result: .init(output: "", isError: $0.isError)))
      }
    case .source, .value, .card, .handoff, .note: return nil
    }
  }
}
