import MDRender
import StreamWire

/// The parts that are neither text nor calls.
extension PartList {
  mutating func add(_ source: Source) {
    let key = Key.source(source.address ?? source.title ?? "")
    guard let index = indices[key] else {
      append(.source(source), key: key, isComplete: true)
      return
    }
    // Some servers list the bare addresses first, and their titles later.
    if case .source(let known) = parts[index]?.content, known.title == nil {
      parts[index]?.content = .source(source)
    }
  }

  mutating func set(_ value: Reply.Value) {
    let key = value.id.map { Key.value(name: value.name, id: $0) }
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
    guard let card, var part = parts[index], !part.isComplete else { return }
    part.content = .card(card)
    parts[index] = part
    sections[index] = Section(part)
  }

  mutating func add(_ handoff: Handoff) {
    let next: Speaker
    switch handoff {
    case .requested: next = speaker == .model ? .nobody : speaker
    case .agentJoined(let name): next = .agent(name: name)
    case .ended: next = .model
    }
    guard next != speaker else { return }
    closeText()
    speaker = next
    append(.handoff(handoff), key: nil, by: .system, isComplete: true)
  }
}
