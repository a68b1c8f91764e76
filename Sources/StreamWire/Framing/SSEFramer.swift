import MDBytes
import MDJSON

/// Server-sent events, and the ways in which real servers depart from them.
struct SSEFramer: Sendable {
  private var lines = LineReader()
  private var event = OpenEvent()

  var heldCount: Int { lines.pending.count + event.frame.data.count + (event.bareJSON?.heldCount ?? 0) }
  var retryMilliseconds: UInt32? { event.retryMilliseconds }
  /// The last id of a whole block, with data or without. It is empty once the server has cleared it.
  var lastID: String? { event.lastID }

  mutating func append(_ bytes: Bytes, to receive: (Frame) -> Void) {
    var rest = bytes
    while lines.readLine(from: &rest, { event.read($0, to: receive) }) {}
  }

  mutating func finish(to receive: (Frame) -> Void) {
    event.isAtEnd = true
    lines.finish { event.read($0, to: receive) }
    event.bareJSON?.finish(to: receive)
    event.dispatch(to: receive)
  }
}

private struct OpenEvent: Sendable {
  /// The memory of a larger event does not serve the next.
  private static let keptSize = 4096

  var frame = Frame()
  var retryMilliseconds: UInt32?
  var lastID: String?
  var isAtEnd = false
  /// Gemini reports an error in mid-stream as JSON with no field name.
  var bareJSON: JSONFramer?
  private var dataLineCount = 0
  /// That of the first line. A capture that was pasted from a document has it on all.
  private var indent: Int?

  mutating func read(_ line: Bytes, to receive: (Frame) -> Void) {
    guard indent != 0 else { return readField(line, to: receive) }
    let start = line.skipping(from: 0) { $0.isSpaceOrTab }
    if indent == nil, start < line.count { indent = start }
    readField(line.part(min(start, indent ?? start)...), to: receive)
  }

  private mutating func readField(_ line: Bytes, to receive: (Frame) -> Void) {
    guard !line.isEmpty else { return dispatch(to: receive) }
    if line.has("data:", at: 0) {
      bareJSON = nil
      return addData(value(of: line, after: 5), to: receive)
    }
    if bareJSON != nil || line[0] == "{" { return readBareJSON(line, to: receive) }
    let colon = line.skipping(from: 0) { $0 != ":" }
    let value = value(of: line, after: colon + 1)
    switch String(bytes: line[..<colon]) {
    case "data": addData(value, to: receive)
    case "event": frame.name = String(bytes: value)
    case "id": if !value.contains(0) { frame.id = String(bytes: value) }
    case "retry":
      if value.allSatisfy({ $0.isDigit }) { retryMilliseconds = UInt32(String(bytes: value)) ?? retryMilliseconds }
    case "error":
      // GPUStack's field for an error.
      dispatch(to: receive)
      receive(Frame(name: "error", data: Array(value)))
    default: if isStray(line, colon: colon) { receive(Frame(fault: .stray)) }
    }
  }

  /// A comment, a field that we do not know and a field's name that was cut short are all in order. Other words may be
  /// text that lacks its `data:`.
  private func isStray(_ line: Bytes, colon: Int) -> Bool {
    let hasWords = line[..<colon].split { $0.isSpaceOrTab }.count > 1
    return hasWords || (colon == line.count && !isAtEnd && !line.allSatisfy { $0.isWhitespace })
  }

  mutating func dispatch(to receive: (Frame) -> Void) {
    if dataLineCount > 0 { receive(frame) }
    frame.name = nil
    if frame.id != nil { lastID = frame.id.take() }
    frame.data.removeAll(keepingCapacity: frame.data.count <= Self.keptSize)
    dataLineCount = 0
  }

  private func value(of line: Bytes, after start: Int) -> Bytes {
    line.part(min(line.count, start + (line.has(" ", at: start) ? 1 : 0))...)
  }

  private mutating func addData(_ value: Bytes, to receive: (Frame) -> Void) {
    // Some proxies and shell pipelines lose the blank line between two events.
    if dataLineCount == 1, (try? JSON(parsing: frame.data))?.isObject == true { dispatch(to: receive) }
    if dataLineCount > 0 { frame.data.append(.newline) }
    frame.data += value
    dataLineCount += 1
  }

  private mutating func readBareJSON(_ line: Bytes, to receive: (Frame) -> Void) {
    dispatch(to: receive)
    var framer = bareJSON.take() ?? JSONFramer()
    (line + [.newline]).withUnsafeBufferPointer { framer.append($0, to: receive) }
    if framer.heldCount > 0 { bareJSON = framer }
  }
}
