import MDRender
import StreamMarkdown
import StreamWire

/// The parts of a reply, each beside the section that shows it. Entries are only added, so an index is an id.
struct PartList: Sendable {
  struct Entry {
    /// Nil once the server has withdrawn it. Its section stays, since that may have been printed.
    var part: Reply.Part?
    var section: Section?
  }

  /// What a later event uses to name an earlier part.
  enum Key: Hashable {
    case toolCall(String), card(String), source(String), value(name: String, id: String)
  }

  enum Speaker: Equatable {
    case model, nobody, agent(name: String?)
  }

  let dialect: Dialect
  var entries: [Entry] = []
  var indices: [Key: Int] = [:]
  var speaker = Speaker.model
  /// The calls whose line may still change.
  var growingCalls: [Int] = []
  /// How many bytes of text and reasoning have been added.
  private(set) var received = 0

  private let definitions: MarkdownStream.DefinitionScope
  private let limits: Limits
  private var limitsOfClosedText: Set<Limits.Kind> = []
  private var open: OpenText?
  private var stepStart = 0
  /// The sections of the first entries, which are complete, with and without reasoning. A snapshot shares them.
  private var done = (count: 0, sections: SharedList<Section>(), answers: SharedList<Section>())

  init(dialect: Dialect, definitions: MarkdownStream.DefinitionScope, limits: Limits) {
    self.limits = limits
    self.dialect = dialect
    self.definitions = definitions
  }

  var parts: [Reply.Part] {
    entries.indices.compactMap { $0 == open?.index ? open?.part : entries[$0].part }
  }

  var sources: [Source] {
    entries.compactMap { if case .source(let source) = $0.part?.content { source } else { nil } }
  }

  var status: Reply.Status {
    guard speaker == .model else { return speaker == .nobody ? .handoffPending : .humanActive }
    if let channel = open?.channel { return channel == .text ? .generating : .thinking }
    if case .reasoning = entries.last?.part?.content { return .thinking }
    return entries.contains { $0.part != nil } ? .generating : .waiting
  }

  /// How many of the received bytes lie past the safe prefix.
  var unsafeCount: Int { (open?.stream.receivedCount ?? 0) - (open?.stream.safePrefix ?? 0) }

  var exceededLimits: Set<Limits.Kind> { limitsOfClosedText.union(open?.stream.exceededLimits ?? []) }

  var author: Reply.Author {
    if case .agent(let name) = speaker { .agent(name: name) } else { .model }
  }

  func sections(showsReasoning: Bool, last: Section?) -> SharedList<Section> {
    var sections: [Section] = []
    for index in done.count..<entries.count {
      guard let section = index == open?.index ? open?.section : entries[index].section else { continue }
      if showsReasoning || section.role != .aside { sections.append(section) }
    }
    if let last { sections.append(last) }
    return (showsReasoning ? done.sections : done.answers).followed(by: sections)
  }

  mutating func apply(_ event: WireEvent) {
    switch event {
    case .text(let text): add(text, as: .text)
    case .reasoning(let text): add(text, as: .reasoning)
    case .jsonAnswer(let json):
      startText(.text)
      open?.append(json: json)
      received += json.utf8.count
      closeText()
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
    case .stepStart: stepStart = entries.count
    case .stepReset: resetStep()
    case .usage, .finish, .failure, .warning, .end: break
    }
    collectDoneSections()
  }

  mutating func add(_ text: String, as channel: OpenText.Channel) {
    guard !text.isEmpty else { return }
    if open?.channel != channel || open?.isEnded == true { startText(channel) }
    open?.append(text)
    received += text.utf8.count
  }

  mutating func finish(interrupted: Bool) {
    closeText(interrupted: interrupted)
    for index in entries.indices { complete(at: index) }
  }

  mutating func release(_ written: WrittenBlocks) {
    guard open?.index == written.sectionID else { return }
    open?.stream.releaseBlocks(before: written.blockCount)
    open?.pieces.release(before: .max)
  }

  mutating func closeText(interrupted: Bool = false) {
    guard var text = open.take() else { return }
    text.stream.finish(interrupted: interrupted)
    limitsOfClosedText.formUnion(text.stream.exceededLimits)
    entries[text.index] = Entry(part: text.part, section: text.section)
  }

  @discardableResult
  mutating func append(_ content: Reply.Content, key: Key?, by author: Reply.Author? = nil, isComplete: Bool) -> Int {
    if open?.isEnded == true { closeText() }
    let part = Reply.Part(id: entries.count, author: author ?? self.author, content: content, isComplete: isComplete)
    entries.append(Entry(part: part, section: Section(part)))
    if let key { indices[key] = part.id }
    return part.id
  }

  mutating func complete(at index: Int) {
    entries[index].part?.isComplete = true
    entries[index].section?.isComplete = true
  }

  private mutating func startText(_ channel: OpenText.Channel) {
    closeText()
    // A call's line must not hold back the text after it.
    for index in growingCalls.take() { entries[index].section?.isComplete = true }
    let stream = MarkdownStream(dialect: dialect, definitions: definitions, limits: limits)
    open = OpenText(index: entries.count, channel: channel, author: author, stream: stream)
    entries.append(Entry())
    collectDoneSections()
  }

  private mutating func collectDoneSections() {
    while done.count < entries.count, done.count != open?.index, entries[done.count].section?.isComplete != false {
      if let section = entries[done.count].section {
        done.sections.appendSealed(section)
        if section.role != .aside { done.answers.appendSealed(section) }
      }
      done.count += 1
    }
  }

  private mutating func resetStep() {
    closeText(interrupted: true)
    let withdrawn = entries.indices[stepStart...]
    let wasShown = withdrawn.contains { entries[$0].part != nil && entries[$0].section != nil }
    for index in withdrawn {
      complete(at: index)
      entries[index].part = nil
    }
    indices = indices.filter { $0.value < stepStart }
    if wasShown { entries.append(Entry(section: Section(withdrawalNoteWithID: entries.count))) }
    stepStart = entries.count
  }
}
