import MDBytes

/// Lines of `code:JSON`, as in Vercel's older data stream.
struct DataStreamFramer: Framer {
  private var lines = LineReader()

  var heldCount: Int { lines.pending.count }

  mutating func append(_ bytes: Bytes, to frames: inout [Frame]) {
    var rest = bytes
    while lines.readLine(from: &rest, { Self.read($0, to: &frames) }) {}
  }

  mutating func finish(to frames: inout [Frame]) {
    lines.finish { Self.read($0, to: &frames) }
  }

  private static func read(_ line: Bytes, to frames: inout [Frame]) {
    guard !line.allSatisfy({ $0.isWhitespace }) else { return }
    frames.append(Frame(name: String(bytes: line.prefix(1)), data: Array(line.dropFirst(2))))
  }
}
