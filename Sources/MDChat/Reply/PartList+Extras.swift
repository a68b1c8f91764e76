import MDRender
import StreamMarkdown
import StreamWire

/// The parts that are neither text nor calls.
extension PartList {
  mutating func add(_ source: Source) {
    let key = Key(.source(source))
    guard let key, let index = indices[key] else {
      append(.source(source), key: key, isComplete: true)
      return
    }
    // Some servers list the bare addresses first, and their titles later.
    if case .source(let known) = parts[index]?.content, known.title == nil {
      parts[index]?.content = .source(source)
    }
  }

  var resolvedCitations: [Reply.Citation] {
    citations.compactMap { id, citation in
      guard case .text(let markdown) = (id == open?.index ? open?.part : parts[id])?.content else { return nil }
      let text = markdown.source
      func utf8Offset(_ offset: Int) -> Int {
        citation.unit == .utf8
          ? min(offset, text.utf8.count) : text.unicodeScalars.prefix(offset).reduce(0) { $0 + UTF8.width($1) }
      }
      let range = utf8Offset(citation.range.lowerBound)..<utf8Offset(citation.range.upperBound)
      return Reply.Citation(source: citation.source, partID: id, range: range)
    }
  }

  mutating func set(_ value: Reply.Value) {
    let key = Key(.value(value))
    if let key, let index = indices[key] {
      parts[index]?.content = .value(value)
    } else {
      append(.value(value), key: key, isComplete: true)
    }
  }

  func card(_ id: Card.ID) -> Card? {
    guard let index = indices[.card(id)], case .card(let card) = parts[index]?.content else { return nil }
    return card
  }

  mutating func setCard(id: String, body: String?) {
    guard let index = indices[.card(id)] else {
      let card = body.map { Card(id: id, json: $0, dialect: dialect) } ?? Card(id: id, elements: [])
      if let card { append(.card(card), key: .card(id), isComplete: false) }
      return
    }
    if parts[index]?.isComplete == false { replaceCard(id, with: body) }
  }

  /// The states of its actions stay.
  mutating func replaceCard(_ id: Card.ID, with body: String?) {
    guard var card = body.flatMap({ Card(id: id, json: $0, dialect: dialect) }) else { return }
    changeCard(id) { old in
      card.claims = old.claims
      old = card
    }
  }

  mutating func changeCard(_ id: Card.ID, _ change: (inout Card) -> Void) {
    guard let index = indices[.card(id)], var part = parts[index], case .card(var card) = part.content else { return }
    change(&card)
    part.content = .card(card)
    parts[index] = part
    sections[index] = Section(part, tools: toolDetail)
  }

  mutating func add(note: String) {
    guard !note.isEmpty else { return }
    closeText()
    append(.note(note), key: nil, by: subagent == nil ? .system : author, isComplete: true)
  }

  mutating func add(_ handoff: Handoff) {
    let next = speaker.after(handoff)
    guard next != speaker else { return }
    closeText()
    knownSpeaker = next
    append(.handoff(handoff), key: nil, by: .system, isComplete: true)
  }
}

extension Reply.Speaker {
  func after(_ handoff: Handoff) -> Self {
    switch handoff {
    case .requested: self == .model ? .nobody : self
    case .agentJoined(let name): .agent(name: name)
    case .ended: .model
    }
  }
}
