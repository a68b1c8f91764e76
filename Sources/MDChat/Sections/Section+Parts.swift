import MDBytes
import MDRender
import StreamMarkdown
import StreamWire

extension Section {
  /// Nil for a part that has no place of its own. Text gets its section from its stream.
  ///
  /// - Parameters:
  ///   - outcomeID: Set for the second section of a call, which tells how it has ended.
  ///   - isSettled: Whether a call is to wait no longer for its arguments or its result.
  init?(_ part: Reply.Part, outcomeID: Int? = nil, tools: Reply.ToolDetail, isSettled: Bool = false) {
    let id = outcomeID ?? part.id
    switch part.content {
    case .toolCall where tools == .hidden: return nil
    case .toolCall(let call):
      // A server may run a call without saying so first, and so each line waits for a result.
      let isComplete = isSettled || (part.isComplete && call.result != nil)
      var words = Reply.ToolCall.Words()
      if isSettled { words.running = "started" }
      let stage: Reply.ToolCall.Stage = outcomeID != nil ? .outcome : part.isComplete || isSettled ? .whole : .growing
      let summary = call.summary(in: words, detail: tools, stage: stage)
      let header = Header(id: id, role: .note, call: summary.layout, facts: { call.facts(at: stage) })
      self.init(blocks: summary.blocks, header: header, isComplete: isComplete)
      step = summary.step
    case .handoff(let handoff): self.init(note: handoff.summary, id: id)
    case .note(let text): self.init(note: text, id: id)
    case .attachment(let attachment): self.init(blocks: [attachment.block()], id: id, role: .note)
    case .card(let card):
      let header = Header(
        id: id, role: .panel, label: part.author.label, html: { card.html(options: $0) },
        facts: { [Fact("panel", card.id)] })
      self.init(blocks: card.blocks(), header: header, isComplete: part.isComplete)
    case .text, .reasoning, .source, .value: return nil
    }
    isDelegated = part.author.isSubagent
  }

  init?(sources: [Source]) {
    guard !sources.isEmpty else { return nil }
    let header = Header(id: -1, role: .answer, label: "Sources", facts: { [Fact("sources", "")] })
    self.init(blocks: [Block(numberedList: sources.map { (nil, [$0.inline]) })], header: header)
  }

  init(withdrawalNoteWithID id: Int) {
    self.init(note: "The server withdrew the step above.", id: id)
  }

  private init(note: String, id: Int) {
    self.init(blocks: [Block(inlines: [.text(note.withVisibleControls)])], id: id, role: .note)
  }
}

extension Reply.ToolCall {
  /// Growing arguments are left out, since each frame would send them again.
  fileprivate func facts(at stage: Stage) -> [Section.Fact] {
    [
      .init("call", id), .init("name", name), .init("arguments", stage == .growing ? nil : arguments),
      .init("result", result?.output),
    ]
  }
}

extension Reply.Author {
  /// A person is told from the model in words.
  package var label: String? {
    if case .agent(let name) = self {
      name.map { "\($0.withVisibleControls) (human agent)" } ?? "Human agent"
    } else {
      nil
    }
  }

  package var isSubagent: Bool {
    if case .subagent = self { true } else { false }
  }
}

extension Handoff {
  package var summary: String {
    func sentence(_ text: String, _ reason: String?) -> String {
      text + (reason.map { " (\(String($0.map { $0 == "_" ? " " : $0 })))" } ?? "") + "."
    }
    return switch self {
    case .requested(let reason): sentence("Waiting for a person", reason)
    case .agentJoined(let name): "\(name ?? "A person") joined."
    case .ended(let reason): sentence("Back to the AI", reason)
    }
  }
}

extension Source {
  package var label: String { (title.flatMap { $0.isEmpty ? nil : $0 } ?? address ?? "").withVisibleControls }

  /// Its label, as a link if it has an address.
  package var inline: Inline {
    address.map { .link(Inline.Link(destination: $0, content: [.text(label)])) } ?? .text(label)
  }
}

extension Attachment {
  /// A line that names it, and links to it unless its address holds its bytes.
  package func block(imageWord: String = "Image", fileWord: String = "File") -> Block {
    let isInline = address?.hasPrefix("data:") != false
    let word = mediaType?.hasPrefix("image") == true ? imageWord : fileWord
    let type = mediaType.flatMap { $0.contains("/") ? " (\($0))" : nil } ?? ""
    let label = Inline.text((word + (name.map { " " + $0 } ?? "") + type).withVisibleControls)
    guard !isInline, let address else { return Block(inlines: [label]) }
    return Block(inlines: [.link(Inline.Link(destination: address, content: [label]))])
  }
}
