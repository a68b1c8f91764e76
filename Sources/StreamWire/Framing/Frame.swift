/// One message of a protocol, before its payload is read.
struct Frame: Sendable {
  /// An SSE event's name, or the code of a line in Vercel's data stream.
  var name: String?
  /// The id that this very event carries.
  var id: String?
  var data: [UInt8] = []
}

/// Cuts a protocol's bytes into frames.
protocol Framer: Sendable {
  mutating func append(_ bytes: UnsafeBufferPointer<UInt8>, to frames: inout [Frame])
  /// Gives up the last frame, even if nothing ended it: that is where some servers put their error.
  mutating func finish(to frames: inout [Frame])
  /// The size of the unfinished frame.
  var heldCount: Int { get }
  /// How long the server asks a client to wait before it reconnects.
  var retryMilliseconds: UInt32? { get }
}

extension Framer {
  var retryMilliseconds: UInt32? { nil }
}
