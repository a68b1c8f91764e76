import MDRender
import StreamWire

extension PartList {
  /// Adds a part that was saved, or that a host has made. Its text is parsed again.
  mutating func add(_ part: Reply.Part) {
    switch part.content {
    case .text(let markdown) where markdown.isJSON: add(json: markdown.source)
    case .text(let markdown): add(markdown, as: .text, of: part)
    case .reasoning(let markdown): add(markdown, as: .reasoning, of: part)
    case .handoff(let handoff):
      knownSpeaker = speaker.after(handoff)
      append(part.content, key: nil, by: part.author, isComplete: true)
    case .toolCall:
      growingCalls.append(append(part.content, key: Key(part.content), by: part.author, isComplete: part.isComplete))
    default: append(part.content, key: Key(part.content), by: part.author, isComplete: part.isComplete)
    }
  }

  /// Leaves out ids, as those of withdrawn parts are.
  mutating func skipIDs(upTo id: Int) {
    while parts.count < id {
      parts.append(nil)
      sections.append(nil)
    }
  }

  private mutating func add(_ markdown: Reply.Markdown, as channel: TextPart.Channel, of part: Reply.Part) {
    startText(channel, by: part.author)
    add(markdown.source, as: channel)
    if part.isComplete { closeText(interrupted: markdown.isCutOff) }
  }
}

extension PartList.Key {
  init?(_ content: Reply.Content) {
    switch content {
    case .toolCall(let call): self = .toolCall(call.id)
    case .card(let card): self = .card(card.id)
    case .source(let source): self = .source(source.address ?? source.title ?? "")
    case .value(let value):
      guard let id = value.id else { return nil }
      self = .value(name: value.name, id: id)
    case .text, .reasoning, .handoff, .attachment, .note: return nil
    }
  }
}
