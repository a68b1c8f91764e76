import MDBytes
import MDRender
import StreamMarkdown
import StreamWire

extension Section {
  /// Nil for a part that has no place of its own. Text gets its section from its stream.
  init?(_ part: Reply.Part) {
    switch part.content {
    case .toolCall(let call):
      self.init(note: call.summary(titled: "Tool: \(call.name)"), id: part.id, isComplete: part.isComplete)
    case .handoff(let handoff): self.init(note: handoff.summary, id: part.id)
    case .card(let card):
      self.init(
        blocks: card.blocks(), id: part.id, role: .panel, label: part.author.label, isComplete: part.isComplete,
        html: card.html)
    case .text, .reasoning, .source, .value: return nil
    }
  }

  init?(sources: [Source]) {
    guard !sources.isEmpty else { return nil }
    let items = sources.map { source -> (Bool?, [Inline]) in
      let label = Inline.text(source.title.flatMap { $0.isEmpty ? nil : $0 } ?? source.address ?? "")
      return (nil, [source.address.map { .link(Inline.Link(destination: $0, content: [label])) } ?? label])
    }
    self.init(blocks: [Block(numberedList: items)], id: -1, label: "Sources")
  }

  init(withdrawalNoteWithID id: Int) {
    self.init(note: "The server withdrew the step above.", id: id)
  }

  private init(note: String, id: Int, isComplete: Bool = true) {
    self.init(blocks: [Block(inlines: [.text(note)])], id: id, role: .note, isComplete: isComplete)
  }
}

extension Reply.Author {
  /// A person is told from the model in words.
  package var label: String? {
    if case .agent(let name) = self { name.map { "\($0) (human agent)" } ?? "Human agent" } else { nil }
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

extension Reply.ToolCall {
  private static let summaryLength = 68
  /// Later bytes of the arguments cannot reach the line.
  static let summarisedSize = summaryLength * 8

  /// The title and the start of the arguments, short enough for one line.
  package func summary(titled title: String) -> String {
    var bytes = Array("\(title) ".utf8)
    let head = Array(json.start.utf8.prefix(Self.summarisedSize))
    if !head.elementsEqual("{}".utf8) {
      for byte in head where !byte.isWhitespace || bytes.last != .space {
        bytes.append(byte.isWhitespace ? .space : byte)
      }
    }
    let text = String(bytes: bytes.wholeCharacters.droppingLast { $0 == .space })
    guard text.utf8.count > Self.summaryLength else { return text }
    let start = text.prefix(max(Self.summaryLength, title.count + 4))
    return start.endIndex < text.endIndex ? start + "..." : text
  }
}
