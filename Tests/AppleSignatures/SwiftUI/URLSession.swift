import Foundation

/// On Linux these are in another module, and lack `bytes(for:)`.
public struct URLRequest: Sendable {}

public class URLResponse: @unchecked Sendable {}

public class HTTPURLResponse: URLResponse, @unchecked Sendable {
  public var statusCode: Int { 200 }
}

public final class URLSession: Sendable {
  public static let shared = URLSession()

  public func bytes(for request: URLRequest) async throws -> (AsyncThrowingStream<UInt8, any Error>, URLResponse) {
    fatalError()
  }
}
