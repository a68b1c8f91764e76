import MDRender
import StreamMarkdown
import StreamWire

struct SavedPart: Codable {
  enum Author: Codable {
    case model, system
    case agent(name: String?)
    case subagent(call: String)
  }

  enum Content: Codable {
    case text(source: String, isCutOff: Bool)
    case reasoning(source: String, isCutOff: Bool)
    case json(source: String)
    case toolCall(id: String, name: String, arguments: String, output: String?, isError: Bool, isRunByAgent: Bool?)
    case attachment(address: String?, mediaType: String?, name: String?)
    case source(address: String?, title: String?)
    case value(name: String, id: String?, json: String)
    /// Version 1 knew only which actions were taken.
    case card(id: String, version: Int, elements: [SavedElement], takenActions: [String]?, claims: [SavedClaim]?)
    case handoffRequested(reason: String?)
    case agentJoined(name: String?)
    case handoffEnded(reason: String?)
    case note(text: String)
  }

  let id: Int
  let author: Author
  let content: Content
  let isComplete: Bool

  init(_ part: Reply.Part) {
    id = part.id
    content = Content(part.content)
    isComplete = part.isComplete
    switch part.author {
    case .model: author = .model
    case .system: author = .system
    case .subagent(let call): author = .subagent(call: call)
    case .agent(let name): author = .agent(name: name)
    }
  }

  /// Its text has no blocks until it joins a reply.
  func restored(dialect: Dialect) throws -> Reply.Part {
    let restoredAuthor: Reply.Author =
      switch author {
      case .model: .model
      case .system: .system
      case .subagent(let call): .subagent(call: call)
      case .agent(let name): .agent(name: name)
      }
    return Reply.Part(
      id: id, author: restoredAuthor, content: try content.restored(dialect: dialect), isComplete: isComplete)
  }
}

extension SavedPart.Content {
  fileprivate init(_ content: Reply.Content) {
    switch content {
    case .text(let markdown) where markdown.isJSON: self = .json(source: markdown.source)
    case .text(let markdown): self = .text(source: markdown.source, isCutOff: markdown.isCutOff)
    case .reasoning(let markdown): self = .reasoning(source: markdown.source, isCutOff: markdown.isCutOff)
    case .toolCall(let call):
      self = .toolCall(
        id: call.id, name: call.name, arguments: call.arguments, output: call.result?.output,
        isError: call.result?.isError ?? false, isRunByAgent: call.isRunByAgent ? true : nil)
    case .attachment(let file): self = .attachment(address: file.address, mediaType: file.mediaType, name: file.name)
    case .source(let source): self = .source(address: source.address, title: source.title)
    case .value(let value): self = .value(name: value.name, id: value.id, json: value.json)
    case .card(let card):
      self = .card(
        id: card.id, version: card.version, elements: card.elements.map(SavedElement.init),
        takenActions: nil, claims: card.claims.sorted { $0.key < $1.key }.map(SavedClaim.init))
    case .handoff(.requested(let reason)): self = .handoffRequested(reason: reason)
    case .handoff(.agentJoined(let name)): self = .agentJoined(name: name)
    case .handoff(.ended(let reason)): self = .handoffEnded(reason: reason)
    case .note(let text): self = .note(text: text)
    }
  }

  fileprivate func restored(dialect: Dialect) throws -> Reply.Content {
    func unparsed(_ source: String, isCutOff: Bool = false, isJSON: Bool = false) -> Reply.Markdown {
      Reply.Markdown(blocks: SharedList(), text: ChunkedText(source), isCutOff: isCutOff, isJSON: isJSON)
    }
    switch self {
    case .text(let source, let isCutOff): return .text(unparsed(source, isCutOff: isCutOff))
    case .reasoning(let source, let isCutOff): return .reasoning(unparsed(source, isCutOff: isCutOff))
    case .json(let source): return .text(unparsed(source, isJSON: true))
    case .toolCall(let id, let name, let arguments, let output, let isError, let isRunByAgent):
      let result = output.map { Reply.ToolCall.Result(output: $0, isError: isError) }
      var call = Reply.ToolCall(id: id, name: name, arguments: arguments, result: result)
      call.isRunByAgent = isRunByAgent ?? false
      return .toolCall(call)
    case .attachment(let address, let mediaType, let name):
      return .attachment(Attachment(address: address, mediaType: mediaType, name: name))
    case .source(let address, let title): return .source(Source(address: address, title: title))
    case .value(let name, let id, let json): return .value(Reply.Value(name: name, id: id, json: json))
    case .card(let id, let version, let elements, let takenActions, let claims):
      var card = Card(id: id, version: version, elements: try elements.restored(dialect: dialect))
      for action in takenActions ?? [] { card.setState(.done, of: action) }
      for claim in claims ?? [] { card.claims[claim.action] = claim.restored }
      return .card(card)
    case .handoffRequested(let reason): return .handoff(.requested(reason: reason))
    case .agentJoined(let name): return .handoff(.agentJoined(name: name))
    case .handoffEnded(let reason): return .handoff(.ended(reason: reason))
    case .note(let text): return .note(text)
    }
  }
}

struct SavedClaim: Codable {
  enum State: Codable {
    case loading, done
    case failed(message: String)
  }

  let action: String
  let state: State
  let rivals: [String]

  init(action: String, claim: Card.Claim) {
    self.action = action
    rivals = claim.rivals.sorted()
    switch claim.state {
    case .ready, .loading: state = .loading
    case .done: state = .done
    case .failed(let message): state = .failed(message: message)
    }
  }

  var restored: Card.Claim {
    switch state {
    case .loading: Card.Claim(state: .loading, rivals: Set(rivals))
    case .done: Card.Claim(state: .done, rivals: Set(rivals))
    case .failed(let message): Card.Claim(state: .failed(message), rivals: Set(rivals))
    }
  }
}
