import Bytes

/// Cuts arriving bytes into lines at LF, CRLF or CR, and drops a leading byte order mark.
struct LineSplitter: Sendable {
  /// The unfinished line.
  private(set) var pending: [UInt8] = []
  /// The source offset of the unfinished line.
  private(set) var offset = 0
  private var followsBlankLine = false
  private var followsCarriageReturn = false

  var received: Int { offset + pending.count }

  /// Moves each line that `bytes` completes into `window`.
  mutating func append(_ bytes: UnsafeBufferPointer<UInt8>, to window: inout Window) {
    var start = 0
    while start < bytes.count {
      if followsCarriageReturn, bytes[start] == .newline { (start, offset) = (start + 1, offset + 1) }
      followsCarriageReturn = false
      let end = bytes.skipping(from: start) { !$0.isLineEnd }
      pending += UnsafeBufferPointer(rebasing: bytes[start..<end])
      if offset == 0, pending.starts(with: byteOrderMark) {
        pending.removeFirst(byteOrderMark.count)
        offset = byteOrderMark.count
      }
      guard end < bytes.count else { return }
      endLine(in: &window)
      followsCarriageReturn = bytes[end] == .carriageReturn
      (start, offset) = (end + 1, offset + 1)
    }
  }

  mutating func endLine(in window: inout Window) {
    window.append(pending[...], at: place(of: pending[...]))
    followsBlankLine = pending.allSatisfy { $0.isSpaceOrTab || $0 == ">" }
    offset += pending.count
    pending.removeAll(keepingCapacity: true)
  }

  /// The place of `text`, which is the unfinished line or its start.
  func place(of text: ArraySlice<UInt8>) -> Window.Place {
    Window.Place(
      offset: offset, end: offset + text.droppingLast(while: \.isSpaceOrTab).count, followsBlankLine: followsBlankLine)
  }
}
