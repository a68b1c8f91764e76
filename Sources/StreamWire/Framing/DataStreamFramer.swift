import MDBytes

/// Lines of `code:JSON`, as in Vercel's older data stream.
struct DataStreamFramer: Sendable {
  private var lines = LineReader()

  var heldCount: Int { lines.pending.count }

  mutating func append(_ bytes: Bytes, to receive: (Frame) -> Void) {
    var rest = bytes
    while lines.readLine(from: &rest, { Self.read($0, to: receive) }) {}
  }

  mutating func finish(to receive: (Frame) -> Void) {
    lines.finish { Self.read($0, to: receive) }
  }

  private static func read(_ line: Bytes, to receive: (Frame) -> Void) {
    guard !line.allSatisfy({ $0.isWhitespace }) else { return }
    receive(Frame(name: String(bytes: line.prefix(1)), data: Array(line.dropFirst(2))))
  }
}
