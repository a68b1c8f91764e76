import Foundation
import MDChat
import StreamWire

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// An OpenAI-compatible server. The connection and the key are the host's. The library sees only bytes.
public struct Server: Sendable {
  private struct Question: Encodable {
    let model: String
    let messages: [Message]
    let stream = true
  }

  private let base: URL
  private let model: String
  private let key = ProcessInfo.processInfo.environment["OPENAI_API_KEY"]

  public init(base: URL, model: String) {
    self.base = base
    self.model = model
  }

  /// A source for a `LiveConversation`. With a point, it goes on with a reply that was saved in flight.
  public func answer(_ conversation: Conversation, into live: LiveReply, from point: LiveReply.ResumePoint? = nil) async
  {
    let messages = Message.history(of: conversation)
    await live.receive(bytes: body(for: messages, from: point)) { body(for: messages, from: $0) }
  }

  /// Posts the last prompt to a person who has taken over. Only a server with a `desk` has one.
  public func tellPerson(_ conversation: Conversation) async throws {
    let last = Message.history(of: conversation).suffix(1)
    _ = try await Response.data(for: request("desk", posting: Array(last)))
  }

  /// What that person writes, asked or not.
  public func personEvents() -> AsyncThrowingStream<WireEvent, any Error> {
    let body = Response.body(for: request("desk"))
    let (events, continuation) = AsyncThrowingStream.makeStream(of: WireEvent.self)
    let reading = Task {
      var decoder = WireDecoder()
      do {
        for try await data in body {
          for event in decoder.decode(data) { continuation.yield(event) }
        }
        // The listener leaves when the person does, so any other end is a drop.
        continuation.finish(throwing: WireEvent.Failure(.cutOff))
      } catch {
        continuation.finish(throwing: error)
      }
    }
    continuation.onTermination = { _ in reading.cancel() }
    return events
  }

  private func body(for messages: [Message], from point: LiveReply.ResumePoint?) -> Response.Body {
    var request = request("chat/completions", posting: messages + (point.map(Message.continuation) ?? []))
    request.setValue(point?.lastEventID, forHTTPHeaderField: "Last-Event-ID")
    return Response.body(for: request)
  }

  private func request(_ path: String, posting messages: [Message]? = nil) -> URLRequest {
    var request = URLRequest(url: base.appendingPathComponent(path))
    request.setValue(key.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")
    // A model may think for minutes, and a person for longer.
    request.timeoutInterval = 600
    guard let messages else { return request }
    request.httpMethod = "POST"
    request.setValue("application/json", forHTTPHeaderField: "Content-Type")
    request.httpBody = try? JSONEncoder().encode(Question(model: model, messages: messages))
    return request
  }
}
