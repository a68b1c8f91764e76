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

  enum Speaker: Equatable {
    case model, nobody, agent(name: String?)
  }

  let dialect: Dialect
  /// Nil for the open text, and once the server has withdrawn one. Its section stays, since that may have been printed.
  var parts = PartTable()
  var sections = SectionList()
  var indices: [Key: Int] = [:]
  var speaker = Speaker.model
  /// The calls whose line may still change.
  var growingCalls: [Int] = []
  /// How many bytes of text and reasoning have been added.
  private(set) var received = 0
  private(set) var hasReleasedText = false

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

  var status: Reply.Status {
    guard speaker == .model else { return speaker == .nobody ? .handoffPending : .humanActive }
    if let channel = open?.channel { return channel == .text ? .generating : .thinking }
    if case .reasoning = parts.last??.content { return .thinking }
    return parts.contains { $0 != nil } ? .generating : .waiting
  }

  /// How many of the received bytes lie past the safe prefix.
  var unsafeCount: Int { (open?.stream.receivedCount ?? 0) - (open?.stream.safePrefix ?? 0) }

  var exceededLimits: Set<Limits.Kind> { limitsOfClosedText.union(open?.stream.exceededLimits ?? []) }

  var author: Reply.Author {
    if case .agent(let name) = speaker { .agent(name: name) } else { .model }
  }

  func sections(showsReasoning: Bool) -> SharedList<Section> {
    sections.list(showsReasoning: showsReasoning, open: open?.section, ofPart: open?.index ?? 0)
  }

  /// It is not inlined, since a caller would then copy the whole part.
  @inline(never) func openSection() -> Section? { open?.section }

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
    case .source(let source): add(source)
    case .data(let name, let id, let json): set(Reply.Value(name: name, id: id, json: json))
    case .card(let id, let body): setCard(id: id, body: body)
    case .cardEnd(let id): if let index = indices[.card(id)] { complete(at: index) }
    case .handoff(let handoff): add(handoff)
    case .stepStart: stepStart = parts.count
    case .stepReset: resetStep()
    case .usage, .finish, .failure, .warning, .end: break
    }
  }

  mutating func add(_ text: String, as channel: TextPart.Channel) {
    guard !text.isEmpty else { return }
    if open?.channel != channel || open?.isEnded == true { startText(channel) }
    open?.append(text)
    received += text.utf8.count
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

  /// Makes the list take the parts of another response, whose calls may have the same ids.
  mutating func startResponse() {
    indices = indices.filter { if case .toolCall = $0.key { false } else { true } }
    stepStart = parts.count
  }

  mutating func finish(interrupted: Bool) {
    closeText(interrupted: interrupted)
    for index in parts.indices { complete(at: index) }
  }

  mutating func release(_ written: WrittenBlocks) {
    guard open?.sectionID == written.sectionID else { return }
    open?.stream.releaseBlocks(before: written.blockCount)
    open?.source.release()
    hasReleasedText = true
  }

  mutating func closeText(interrupted: Bool = false) {
    guard var text = open.take() else { return }
    text.stream.finish(interrupted: interrupted)
    limitsOfClosedText.formUnion(text.stream.exceededLimits)
    parts[text.index] = text.part
    sections[text.index] = text.section
    knownDefinitions[text.index] = text.stream.knownDefinitions
  }

  @discardableResult
  mutating func append(_ content: Reply.Content, key: Key?, by author: Reply.Author? = nil, isComplete: Bool) -> Int {
    if open?.isEnded == true { closeText() }
    let part = Reply.Part(id: parts.count, author: author ?? self.author, content: content, isComplete: isComplete)
    parts.append(part)
    sections.append(Section(part))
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
    for index in growingCalls.take() { sections[index]?.isComplete = true }
    let index = parts.count
    let stream = newStream(knowing: knownDefinitions[index])
    open = TextPart(index: index, sectionID: index, channel: channel, author: author ?? self.author, stream: stream)
    parts.append(nil)
    sections.append(open?.section)
  }

  private mutating func resetStep() {
    closeText(interrupted: true)
    let withdrawn = parts.indices[stepStart...]
    let wasShown = withdrawn.contains { parts[$0] != nil && sections[$0] != nil }
    for index in withdrawn {
      complete(at: index)
      parts[index] = nil
    }
    indices = indices.filter { $0.value < stepStart }
    if wasShown {
      sections.append(Section(withdrawalNoteWithID: parts.count))
      parts.append(nil)
    }
    stepStart = parts.count
  }
}
