import Foundation
import StreamWire

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Reads a response as it comes. A status that is no success is thrown as a `WireEvent.Failure`.
enum Response {
  typealias Body = AsyncThrowingStream<Data, any Error>

  static func body(for request: URLRequest) -> Body {
    let (body, continuation) = Body.makeStream()
    let session = URLSession(configuration: .ephemeral, delegate: Forwarder(to: continuation), delegateQueue: nil)
    let task = session.dataTask(with: request)
    continuation.onTermination = { if case .cancelled = $0 { task.cancel() } }
    task.resume()
    session.finishTasksAndInvalidate()
    return body
  }

  static func data(for request: URLRequest) async throws -> Data {
    try await body(for: request).reduce(into: Data()) { $0 += $1 }
  }
}

/// `URLSession.bytes(for:)` would do this, but Linux lacks it. The session calls it from one queue.
private final class Forwarder: NSObject, URLSessionDataDelegate, @unchecked Sendable {
  private static let errorBodyLimit = 65_536

  private let continuation: Response.Body.Continuation
  private var errorBody = Data()

  init(to continuation: Response.Body.Continuation) {
    self.continuation = continuation
  }

  func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
    if dataTask.errorStatus == nil {
      continuation.yield(data)
    } else if errorBody.count < Self.errorBodyLimit {
      errorBody += data
    }
  }

  func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
    guard let status = task.errorStatus else { return continuation.finish(throwing: error) }
    continuation.finish(throwing: WireEvent.Failure(.http(status), message: serverMessage ?? ""))
  }

  /// The decoder knows the error bodies of many servers.
  private var serverMessage: String? {
    var decoder = WireDecoder()
    let events = decoder.decode(errorBody) + decoder.finish()
    for case .failure(let failure) in events where failure.kind == .server { return failure.message }
    return nil
  }
}

extension URLSessionTask {
  fileprivate var errorStatus: Int? {
    guard let status = (response as? HTTPURLResponse)?.statusCode else { return nil }
    return (200..<300).contains(status) ? nil : status
  }
}
