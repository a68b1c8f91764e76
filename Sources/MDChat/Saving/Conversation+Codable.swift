extension Conversation: Codable {
  private struct Saved: Codable {
    var version = SavedFormat.version
    let messages: [SavedMessage]
  }

  private enum SavedMessage: Codable {
    case user(id: String, text: String)
    case model(reply: Reply)
  }

  /// - Throws: A ``RestoreError``.
  public init(from decoder: any Decoder) throws {
    messages = try SavedFormat.read(Saved.self, from: decoder).messages.map { message in
      switch message {
      case .user(let id, let text): .user(Prompt(text, id: id))
      case .model(let reply): .reply(reply)
      }
    }
    guard Set(messages.map { $0.id }).count == messages.count else {
      throw RestoreError.damaged("two messages have the same id")
    }
  }

  /// Writes the current version of the saved format.
  public func encode(to encoder: any Encoder) throws {
    let saved = messages.map { message -> SavedMessage in
      switch message {
      case .user(let prompt): .user(id: prompt.id, text: prompt.text)
      case .reply(let reply): .model(reply: reply)
      }
    }
    try Saved(messages: saved).encode(to: encoder)
  }
}
