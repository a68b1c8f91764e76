import StreamMarkdown

/// An element of a card.
enum SavedElement: Codable {
  /// A fact, or a choice.
  struct Pair: Codable {
    let label: String
    let value: String
  }

  struct Action: Codable {
    let id: String
    let label: String
    let payload: String?
    let mode: String
    let isEnabled: Bool?

    init(_ action: Card.Action) {
      (id, label, payload, mode) = (action.id, action.label, action.payload, action.mode.rawValue)
      isEnabled = action.isEnabled ? nil : false
    }
  }

  enum Field: Codable {
    case text, password, date, time, toggle
    case choice(choices: [Pair], allowsSeveral: Bool)
    case rating(maximum: Int)
  }

  case text(source: String)
  case image(address: String, description: String?)
  case media(address: String, description: String?)
  case container(elements: [SavedElement])
  case columns(groups: [[SavedElement]])
  case carousel(groups: [[SavedElement]])
  case facts(facts: [Pair])
  case actions(actions: [Action])
  case input(
    id: String, field: Field, label: String?, placeholder: String?, value: String?, valueOn: String?, valueOff: String?)
  case stepper(steps: [String], current: Int)

  init(_ element: Card.Element) {
    switch element {
    case .text(let markdown): self = .text(source: markdown.source)
    case .image(let image): self = .image(address: image.address, description: image.description)
    case .media(let media): self = .media(address: media.address, description: media.description)
    case .container(let elements): self = .container(elements: elements.map(Self.init))
    case .columns(let groups): self = .columns(groups: groups.map { $0.map(Self.init) })
    case .carousel(let groups): self = .carousel(groups: groups.map { $0.map(Self.init) })
    case .facts(let facts): self = .facts(facts: facts.map { Pair(label: $0.title, value: $0.value) })
    case .actions(let actions): self = .actions(actions: actions.map(Action.init))
    case .input(let input):
      self = .input(
        id: input.id, field: Field(input.kind), label: input.label, placeholder: input.placeholder, value: input.value,
        valueOn: input.valueOn, valueOff: input.valueOff)
    case .stepper(let stepper): self = .stepper(steps: stepper.steps, current: stepper.current)
    }
  }

  fileprivate func restored(dialect: Dialect) throws -> Card.Element {
    switch self {
    case .text(let source): .text(Reply.Markdown(source, dialect: dialect))
    case .image(let address, let description): .image(Card.Media(address: address, description: description))
    case .media(let address, let description): .media(Card.Media(address: address, description: description))
    case .container(let elements): .container(try elements.restored(dialect: dialect))
    case .columns(let groups): .columns(try groups.map { try $0.restored(dialect: dialect) })
    case .carousel(let groups): .carousel(try groups.map { try $0.restored(dialect: dialect) })
    case .facts(let facts): .facts(facts.map { Card.Fact(title: $0.label, value: $0.value) })
    case .actions(let actions): .actions(try actions.map { try $0.restored() })
    case .input(let id, let field, let label, let placeholder, let value, let valueOn, let valueOff):
      .input(
        Card.Input(id: id, kind: field.restored, label: label, placeholder: placeholder, value: value).toggling(
          on: valueOn, off: valueOff))
    case .stepper(let steps, let current): .stepper(Card.Stepper(steps: steps, current: current))
    }
  }
}

extension [SavedElement] {
  func restored(dialect: Dialect) throws -> [Card.Element] {
    try map { try $0.restored(dialect: dialect) }
  }
}

extension SavedElement.Action {
  func restored() throws -> Card.Action {
    guard let mode = Card.Action.Mode(rawValue: mode) else {
      throw RestoreError.damaged("no action has the mode '\(mode)'")
    }
    var action = Card.Action(id: id, label: label, payload: payload, mode: mode)
    action.isEnabled = isEnabled ?? true
    return action
  }
}

extension SavedElement.Field {
  fileprivate init(_ kind: Card.Input.Kind) {
    switch kind {
    case .text: self = .text
    case .password: self = .password
    case .date: self = .date
    case .time: self = .time
    case .toggle: self = .toggle
    case .rating(let maximum): self = .rating(maximum: maximum)
    case .choice(let choices, let allowsSeveral):
      self = .choice(
        choices: choices.map { SavedElement.Pair(label: $0.label, value: $0.value) }, allowsSeveral: allowsSeveral)
    }
  }

  fileprivate var restored: Card.Input.Kind {
    switch self {
    case .text: .text
    case .password: .password
    case .date: .date
    case .time: .time
    case .toggle: .toggle
    case .rating(let maximum): .rating(maximum: maximum)
    case .choice(let choices, let allowsSeveral):
      .choice(choices.map { Card.Choice(label: $0.label, value: $0.value) }, allowsSeveral: allowsSeveral)
    }
  }
}
