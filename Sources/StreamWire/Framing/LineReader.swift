import MDBytes

/// Cuts bytes into lines at LF, CRLF or CR, and at nothing else.
struct LineReader: Sendable {
  /// The unfinished line.
  private(set) var pending: [UInt8] = []
  private var followsCarriageReturn = false

  /// Passes the first line that `bytes` completes to `body`, and drops it from `bytes`. False if none is complete.
  mutating func readLine(from bytes: inout Bytes, _ body: (Bytes) -> Void)
    -> Bool
  {
    guard !bytes.isEmpty else { return false }
    let start = followsCarriageReturn && bytes[0] == .newline ? 1 : 0
    let end = bytes.findLineEnd(from: start)
    let text = bytes.part(start..<end)
    let isComplete = end < bytes.count
    followsCarriageReturn = isComplete && bytes[end] == .carriageReturn
    bytes = bytes.part(min(end + 1, bytes.count)...)
    if isComplete, pending.isEmpty {
      body(text)
    } else {
      pending += text
      if isComplete { finish(body) }
    }
    return isComplete
  }

  /// Passes on the unfinished line, if there is one.
  mutating func finish(_ body: (Bytes) -> Void) {
    if !pending.isEmpty { pending.withUnsafeBufferPointer(body) }
    pending = []
  }
}
