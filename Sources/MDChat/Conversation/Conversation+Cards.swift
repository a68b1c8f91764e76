import StreamWire

/// A card is known by its id throughout a conversation. It stays where it first came.
extension Conversation {
  /// The card with this id, if it is on show.
  public func card(_ id: Card.ID) -> Card? {
    indexOfCard(id).flatMap { messages.entries[$0].reply?.list.card(id) }
  }

  /// Marks an action as taken, which disables the card's others. Returns false if it cannot be: do not act on it then.
  public mutating func take(action: Card.Action.ID, ofCard id: Card.ID) -> Bool {
    guard var card = card(id), card.take(action) else { return false }
    shareClaims(of: card)
    return true
  }

  /// Says how an action stands. `ready` and `failed` release it and its rivals.
  public mutating func setState(_ state: Card.Action.State, ofAction action: Card.Action.ID, inCard id: Card.ID) {
    guard var card = card(id) else { return }
    card.setState(state, of: action)
    shareClaims(of: card)
  }

  /// The action that a prompt tells of stands as the prompt does.
  mutating func setDelivery(_ delivery: Prompt.Delivery, ofPrompt id: Prompt.ID) {
    change(id) { $0.changePrompt { $0.delivery = delivery } }
    guard case .user(let prompt) = message(id), let told = prompt.submission else { return }
    let state: Card.Action.State = delivery == .sent ? .done : delivery == .sending ? .loading : .failed("")
    setState(state, ofAction: told.action.id, inCard: told.card)
  }

  /// Folds an event into the reply at an index, or into the earlier one that has the card which it names.
  mutating func apply(_ event: WireEvent, toReplyAt index: Int) {
    guard case .card(let id, let body) = event, messages.entries[index].reply?.list.card(id) == nil else {
      return changeReply(at: index) { $0.apply(event) }
    }
    if let owner = indexOfCard(id) { return changeReply(at: owner) { $0.list.replaceCard(id, with: body) } }
    changeReply(at: index) { $0.apply(event) }
    // What was paid in one version of an answer must not be paid again in the next.
    let hidden = branches.values.joined().lazy.compactMap { $0.reply?.list.card(id) }.first
    if let hidden { changeReply(at: index) { $0.list.changeCard(id) { $0.claims = hidden.claims } } }
  }

  mutating func changeReply(at index: Int, _ change: (inout Reply) -> Void) {
    messages.entries.change(at: index) { $0.changeReply(change) }
  }

  private func indexOfCard(_ id: Card.ID) -> Int? {
    messages.entries.lastIndex { $0.reply?.list.card(id) != nil }
  }

  /// Other versions of an answer, and history from elsewhere, may hold copies.
  private mutating func shareClaims(of card: Card) {
    func share(with entry: inout Entry) {
      entry.changeReply { $0.list.changeCard(card.id) { $0.claims = card.claims } }
    }
    for index in messages.indices where messages.entries[index].reply?.list.card(card.id) != nil {
      messages.entries.change(at: index, share)
    }
    for (id, branch) in branches {
      for index in branch.indices where branch[index].reply?.list.card(card.id) != nil {
        share(with: &branches[id, default: []][index])
      }
    }
  }
}

extension Card {
  /// What tells the server of an action. Nil for one that is the host's alone.
  func prompt(for submission: Submission) -> Conversation.Prompt? {
    guard submission.action.mode == .notify else { return nil }
    var told = submission
    for input in inputs where input.kind == .password { told.values[input.id] = nil }
    let lines = inputs.compactMap { input in
      told.values[input.id].flatMap { $0.isEmpty ? nil : "\(input.label ?? input.id): \($0)" }
    }
    var prompt = Conversation.Prompt(([submission.action.label] + lines).joined(separator: "\n"))
    prompt.submission = told
    return prompt
  }
}
