import MDBytes

/// One message of a protocol, before its payload is read.
struct Frame: Sendable {
  /// What a binary framing can tell without the payload.
  enum Fault {
    case cut
    case damaged(String)
  }

  /// An event's name, or the code of a line in Vercel's data stream.
  var name: String?
  /// The id that this very event carries.
  var id: String?
  var data: [UInt8] = []
  var fault: Fault?
}

/// Cuts a protocol's bytes into frames.
protocol Framer: Sendable {
  mutating func append(_ bytes: Bytes, to frames: inout [Frame])
  /// Gives up the last frame, even if nothing ended it: that is where some servers put their error.
  mutating func finish(to frames: inout [Frame])
  /// The size of the unfinished frame.
  var heldCount: Int { get }
}

/// One of the framers. Embedded Swift has no `any Framer`.
struct AnyFramer: Framer {
  var events: SSEFramer?
  var json: JSONFramer?
  var dataStream: DataStreamFramer?
  var binary: BinaryFramer?

  var heldCount: Int { events?.heldCount ?? json?.heldCount ?? dataStream?.heldCount ?? binary?.heldCount ?? 0 }

  mutating func append(_ bytes: Bytes, to frames: inout [Frame]) {
    events?.append(bytes, to: &frames)
    json?.append(bytes, to: &frames)
    dataStream?.append(bytes, to: &frames)
    binary?.append(bytes, to: &frames)
  }

  mutating func finish(to frames: inout [Frame]) {
    events?.finish(to: &frames)
    json?.finish(to: &frames)
    dataStream?.finish(to: &frames)
    binary?.finish(to: &frames)
  }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// Whether an object with a key starts here, or an array of such.
  func opensJSON(at index: Int) -> Bool { has("{\"", at: index) || has("[{\"", at: index) }
}
