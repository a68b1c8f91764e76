import Foundation
import MDChat

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

private struct Message: Encodable {
  let role: String
  let content: String
}

/// An OpenAI-compatible server. The connection and the key are the host's. The library sees only bytes.
public struct Server: Sendable {
  private struct Request: Encodable {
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

  /// A source for a `LiveConversation`.
  public func answer(_ conversation: Conversation, into live: LiveReply) async {
    let messages = conversation.messages.compactMap { message -> Message? in
      switch message {
      case .user(let prompt): Message(role: "user", content: prompt.text)
      case .reply(let reply): Message(role: "assistant", content: reply.text)
      @unknown default: nil
      }
    }
    await live.receive(bytes: body(for: messages)) { body(for: messages, resuming: $0) }
  }

  private func body(for messages: [Message], resuming point: LiveReply.ResumePoint? = nil) -> AsyncThrowingStream<
    Data, any Error
  > {
    var request = URLRequest(url: base.appendingPathComponent("chat/completions"))
    request.httpMethod = "POST"
    request.setValue("application/json", forHTTPHeaderField: "Content-Type")
    request.setValue(key.map { "Bearer \($0)" }, forHTTPHeaderField: "Authorization")
    request.setValue(point?.lastEventID, forHTTPHeaderField: "Last-Event-ID")
    // A server without event ids cannot resume, so it is asked to go on from the text so far.
    let partial = point.flatMap {
      $0.lastEventID == nil && !$0.text.isEmpty ? Message(role: "assistant", content: $0.text) : nil
    }
    let rest = partial.map { [$0, Message(role: "user", content: "Continue exactly where you stopped.")] } ?? []
    request.httpBody = try? JSONEncoder().encode(Request(model: model, messages: messages + rest))

    let (body, continuation) = AsyncThrowingStream.makeStream(of: Data.self)
    let session = URLSession(configuration: .ephemeral, delegate: Forwarder(to: continuation), delegateQueue: nil)
    let task = session.dataTask(with: request)
    continuation.onTermination = { if case .cancelled = $0 { task.cancel() } }
    task.resume()
    session.finishTasksAndInvalidate()
    return body
  }
}

/// `URLSession.bytes(for:)` would do this, but Linux lacks it.
private final class Forwarder: NSObject, URLSessionDataDelegate {
  private let continuation: AsyncThrowingStream<Data, any Error>.Continuation

  init(to continuation: AsyncThrowingStream<Data, any Error>.Continuation) {
    self.continuation = continuation
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    continuation.yield(data)
  }

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    continuation.finish(throwing: error)
  }
}
