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

  mutating func setCard(id: String, body: String?) {
    let card = body.flatMap { Card(id: id, json: $0, dialect: dialect) }
    guard let index = indices[.card(id)] else {
      guard body == nil || card != nil else { return }
      append(.card(card ?? Card(id: id, version: 1, elements: [])), key: .card(id), isComplete: false)
      return
    }
    guard var card, var part = parts[index], !part.isComplete, case .card(let old) = part.content else { return }
    card.takenActions = old.takenActions
    part.content = .card(card)
    parts[index] = part
    sections[index] = Section(part, tools: toolDetail)
  }

  mutating func take(action: Card.Action.ID, ofCard id: Card.ID) -> Bool {
    guard let index = indices[.card(id)], case .card(var card) = parts[index]?.content else { return false }
    guard card.actions.contains(where: { $0.id == action && $0.isEnabled }), card.takenActions.insert(action).inserted
    else {
      return false
    }
    parts[index]?.content = .card(card)
    return true
  }

  mutating func add(_ handoff: Handoff) {
    let next = speaker.after(handoff)
    guard next != speaker else { return }
    closeText()
    speaker = next
    append(.handoff(handoff), key: nil, by: .system, isComplete: true)
  }
}

extension PartList.Speaker {
  func after(_ handoff: Handoff) -> Self {
    switch handoff {
    case .requested: self == .model ? .nobody : self
    case .agentJoined(let name): .agent(name: name)
    case .ended: .model
    }
  }
}
