import Foundation
import MDChat

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// An address that gives older messages, a page at a time. No standard has this, so the form is the example's own.
public struct History: Sendable {
  private struct Item: Decodable {
    let id: String
    let role: String
    let content: String
    let time: Double?

    var message: Conversation.Message {
      guard role != "user" else { return .user(Conversation.Prompt(content, id: id, timestamp: time)) }
      var reply = Reply(id: id, parts: [Reply.Part(content: .text(Reply.Markdown(content)))])
      reply.timestamp = time
      return .reply(reply)
    }
  }

  private let address: URL

  public init(address: URL) {
    self.address = address
  }

  /// Oldest first. It is empty at the start of the conversation.
  public func page(before id: Conversation.Message.ID?) async throws -> [Conversation.Message] {
    let request = URLRequest(url: address.appending(queryItems: [URLQueryItem(name: "before", value: id)]))
    return try await JSONDecoder().decode([Item].self, from: Response.data(for: request)).map(\.message)
  }
}
