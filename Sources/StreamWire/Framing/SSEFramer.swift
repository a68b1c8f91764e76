import MDBytes
import MDJSON

/// Server-sent events, and the ways in which real servers depart from them.
struct SSEFramer: Framer {
  private var lines = LineReader()
  private var event = OpenEvent()

  var heldCount: Int { lines.pending.count + event.frame.data.count + (event.bareJSON?.heldCount ?? 0) }
  var retryMilliseconds: UInt32? { event.retryMilliseconds }

  mutating func append(_ bytes: Bytes, to frames: inout [Frame]) {
    var rest = bytes
    while lines.readLine(from: &rest, { event.read($0, to: &frames) }) {}
  }

  mutating func finish(to frames: inout [Frame]) {
    lines.finish { event.read($0, to: &frames) }
    event.bareJSON?.finish(to: &frames)
    event.dispatch(to: &frames)
  }
}

private struct OpenEvent: Sendable {
  var frame = Frame()
  var retryMilliseconds: UInt32?
  /// Gemini reports an error in mid-stream as JSON with no field name.
  var bareJSON: JSONFramer?
  private var dataLineCount = 0
  /// That of the first line. A capture that was pasted from a document has it on all.
  private var indent: Int?

  mutating func read(_ line: Bytes, to frames: inout [Frame]) {
    guard indent != 0 else { return readField(line, to: &frames) }
    let start = line.skipping(from: 0) { $0.isSpaceOrTab }
    if indent == nil, start < line.count { indent = start }
    readField(line.part(min(start, indent ?? start)...), to: &frames)
  }

  private mutating func readField(_ line: Bytes, to frames: inout [Frame]) {
    guard !line.isEmpty else { return dispatch(to: &frames) }
    if line.has("data:", at: 0) {
      bareJSON = nil
      return addData(value(of: line, after: 5), to: &frames)
    }
    if bareJSON != nil || line[0] == "{" { return readBareJSON(line, to: &frames) }
    let colon = line.skipping(from: 0) { $0 != ":" }
    let value = value(of: line, after: colon + 1)
    switch String(bytes: line[..<colon]) {
    case "data": addData(value, to: &frames)
    case "event": frame.name = String(bytes: value)
    case "id": frame.id = String(bytes: value)
    case "retry": retryMilliseconds = UInt32(String(bytes: value)) ?? retryMilliseconds
    case "error":
      // GPUStack's field for an error.
      dispatch(to: &frames)
      frames.append(Frame(name: "error", data: Array(value)))
    default: break
    }
  }

  mutating func dispatch(to frames: inout [Frame]) {
    let ended = exchange(&frame, with: Frame())
    if dataLineCount > 0 { frames.append(ended) }
    dataLineCount = 0
  }

  private func value(of line: Bytes, after start: Int) -> Bytes {
    line.part(min(line.count, start + (line.has(" ", at: start) ? 1 : 0))...)
  }

  private mutating func addData(_ value: Bytes, to frames: inout [Frame]) {
    // Some proxies and shell pipelines lose the blank line between two events.
    if dataLineCount == 1, (try? JSON(parsing: frame.data))?.isObject == true { dispatch(to: &frames) }
    if dataLineCount > 0 { frame.data.append(.newline) }
    if dataLineCount == 0 { frame.data = Array(value) } else { frame.data += value }
    dataLineCount += 1
  }

  private mutating func readBareJSON(_ line: Bytes, to frames: inout [Frame]) {
    dispatch(to: &frames)
    var framer = bareJSON.take() ?? JSONFramer()
    (line + [.newline]).withUnsafeBufferPointer { framer.append($0, to: &frames) }
    if framer.heldCount > 0 { bareJSON = framer }
  }
}
