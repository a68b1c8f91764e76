import MDBytes

/// One message of a protocol, before its payload is read.
struct Frame: Sendable {
  /// What a framing can tell without the payload.
  enum Fault {
    case cut
    /// A line that belongs to no event.
    case stray
    case damaged(String)
  }

  /// An event's name, or the code of a line in Vercel's data stream.
  var name: String?
  /// The id that this very event carries.
  var id: String?
  var data: [UInt8] = []
  var fault: Fault?
}

/// Cuts a protocol's bytes into frames, with whichever one of these is set. Embedded Swift has no existentials.
struct Framer: Sendable {
  var events: SSEFramer?
  var json: JSONFramer?
  var dataStream: DataStreamFramer?
  var binary: BinaryFramer?

  /// The size of the unfinished frame.
  var heldCount: Int { events?.heldCount ?? json?.heldCount ?? dataStream?.heldCount ?? binary?.heldCount ?? 0 }

  mutating func append(_ bytes: Bytes, to receive: (Frame) -> Void) {
    events?.append(bytes, to: receive)
    json?.append(bytes, to: receive)
    dataStream?.append(bytes, to: receive)
    binary?.append(bytes, to: receive)
  }

  /// Gives up the last frame, even if nothing ended it: that is where some servers put their error.
  mutating func finish(to receive: (Frame) -> Void) {
    events?.finish(to: receive)
    json?.finish(to: receive)
    dataStream?.finish(to: receive)
    binary?.finish(to: receive)
  }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// Whether an object with a key starts here, or an array of such.
  package func opensJSON(at index: Int) -> Bool { has("{\"", at: index) || has("[{\"", at: index) }
}
