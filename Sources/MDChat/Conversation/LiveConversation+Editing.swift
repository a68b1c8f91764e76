/// Changes that ask no model. A view changes only the rows of the messages that they touch.
extension LiveConversation {
  /// Adds a page of older messages, oldest first. Those that it has already are left out, so pages may overlap.
  public func prepend(_ page: some Sequence<Conversation.Message> & Sendable) {
    var count = 0
    for message in page where index(ofKnown: message.id) == nil {
      knownIDs.insert(message.id)
      conversation.messages.entries.insert(Conversation.Entry(message: message, origin: .history), at: count)
      count += 1
    }
    publish()
  }

  /// Adds a message at the end, or after another. If one has its id already, it takes that one's place.
  public func insert(_ message: Conversation.Message, after id: Conversation.Message.ID? = nil) async {
    await stopWriting(message.id)
    let entry = Conversation.Entry(message: message, origin: .live)
    if let index = index(ofKnown: message.id) {
      conversation.messages.entries.change(at: index) { $0 = entry }
    } else if let index = id.flatMap(conversation.messages.index) {
      knownIDs.insert(message.id)
      conversation.messages.entries.insert(entry, at: index + 1)
    } else {
      append(entry)
    }
    publish()
  }

  /// Changes the text of a message where it stands. To ask again with another prompt, use ``send(_:replacing:)``.
  public func edit(_ id: Conversation.Message.ID, to text: String) async {
    if case .reply = conversation.message(id) { await stopWriting(id) }
    conversation.change(id) { entry in
      entry.changePrompt { $0.text = text }
      entry.changeReply { $0 = $0.saying(text) }
      entry.resumption = nil
    }
    publish()
  }

  /// Removes a message, with its other versions.
  public func remove(_ id: Conversation.Message.ID) async {
    await stopWriting(id)
    guard let index = conversation.messages.index(of: id) else { return }
    conversation.keepingSpeaker { $0.messages.remove(at: index) }
    conversation.forgetVersions(of: id)
    publish()
  }

  /// Stops the model, and shows another of a message's ``Conversation/versions(of:)`` with the turns that followed it.
  public func select(version: Int, of id: Conversation.Message.ID) async {
    guard conversation.canSelect(version: version, of: id) else { return }
    await stop()
    guard let index = conversation.indexOfVersion(of: id) else { return }
    endReplies(from: index)
    conversation.select(version: version, of: id)
    publish()
  }

  /// Marks an action as taken, which disables the card's others. Returns false if it cannot be: do not act on it then.
  public func take(action: Card.Action.ID, ofCard id: Card.ID) -> Bool {
    defer { publish() }
    return conversation.take(action: action, ofCard: id)
  }

  /// Says how an action stands. `ready` and `failed` release it and its rivals.
  public func setState(_ state: Card.Action.State, ofAction action: Card.Action.ID, inCard id: Card.ID) {
    conversation.setState(state, ofAction: action, inCard: id)
    publish()
  }

  func index(ofKnown id: Conversation.Message.ID) -> Int? {
    knownIDs.contains(id) ? conversation.messages.index(of: id) : nil
  }

  /// What a person says next belongs below it.
  func append(_ entry: Conversation.Entry) {
    if conversation.speaker != .model { endReplies { exchange, _ in exchange.shownID != nil } }
    knownIDs.insert(entry.message.id)
    conversation.messages.entries.insert(entry, at: conversation.messages.count)
  }

  /// For messages that are about to be hidden, in which a source that stays open must not go on writing.
  func endReplies(from start: Int) {
    endReplies { exchange, conversation in exchange.shownID.flatMap(conversation.messages.index) ?? -1 >= start }
  }

  private func stopWriting(_ id: Conversation.Message.ID) async {
    await stop { $0.subject == id && $0.isModelAtWork(in: conversation) }
    endReplies { exchange, _ in exchange.shownID == id }
  }
}

extension Reply {
  /// With this text in the place of its last one, and without the others.
  fileprivate func saying(_ text: String) -> Reply {
    func isAnswer(_ part: Part) -> Bool {
      if case .text = part.content { !part.author.isSubagent } else { false }
    }
    let last = parts.last(where: isAnswer)
    let new = Part(author: last?.author ?? .model, content: .text(Markdown(text, dialect: list.dialect)))
    let kept = parts.compactMap { $0.id == last?.id ? new : isAnswer($0) ? nil : $0 }
    var reply = Reply(id: id, parts: last == nil ? kept + [new] : kept, dialect: list.dialect)
    reply.list.knownSpeaker = list.knownSpeaker
    reply.timestamp = timestamp
    return reply
  }
}
