import MDBytes

/// JSON objects one after another: a whole body, one to a line, or the elements of a growing array.
struct JSONFramer: Sendable {
  private var extent = JSONExtent()
  private var held: [UInt8] = []

  var heldCount: Int { held.count }

  mutating func append(_ bytes: Bytes, to receive: (Frame) -> Void) {
    var start = 0
    while start < bytes.count {
      if held.isEmpty { start = bytes.skipping(from: start) { $0.isWhitespace || $0.isAny(of: "[,]") } }
      let end = extent.end(in: bytes, from: start)
      held += bytes.part(start..<(end ?? bytes.count))
      guard let end else { return }
      finish(to: receive)
      start = end
    }
  }

  mutating func finish(to receive: (Frame) -> Void) {
    if !held.isEmpty { receive(Frame(data: held)) }
    held = []
    extent = JSONExtent(expectsOneLine: extent.isOneLine)
  }
}
