import MDBytes

/// Cuts arriving bytes into lines at LF, CRLF or CR, and drops a leading byte order mark.
struct LineSplitter: Sendable {
  /// Why it stopped before the end of the bytes.
  enum Stop { case checkpoint, fullBatch }

  /// Lines are parsed in batches of about this size, so that a large append needs little memory.
  private static let batchSize = 4096

  /// A run of lines with no blank one has a checkpoint after each so many bytes. Tests make it small.
  var checkpointInterval = 1024

  /// The complete lines that have not been taken.
  private(set) var lines = Window()
  /// The unfinished line.
  private(set) var pending: [UInt8] = []
  /// The source offset of the unfinished line.
  private(set) var offset = 0
  private var isRest = false
  private var followsBlankLine = false
  /// The offset after the last carriage return. A line feed that stands there ends no other line.
  private var carriageReturnEnd: Int?
  /// The offset of the last checkpoint or blank line.
  private var runStart = 0

  var received: Int { offset + pending.count }
  private var followsCarriageReturn: Bool { received == carriageReturnEnd }

  /// Takes bytes that only lengthen the unfinished line, as most deltas do. Returns false, taking none, otherwise.
  @inline(__always) mutating func extendLine(with bytes: Bytes) -> Bool {
    guard offset > 0 || pending.count >= byteOrderMark.count, !followsCarriageReturn,
      received + bytes.count < runStart + checkpointInterval, bytes.allSatisfy({ !$0.isLineEnd })
    else { return false }
    pending += bytes
    return true
  }

  /// Reads from `index` to the end, or to a place where the caller has work to do.
  mutating func read(_ bytes: Bytes, from index: inout Int) -> Stop? {
    while index < bytes.count {
      if followsCarriageReturn, bytes[index] == .newline {
        index += 1
        offset += 1
      }
      // A checkpoint waits for the first byte of a line, which tells whether a definition follows.
      let limit = min(bytes.count, index + max(pending.isEmpty ? 1 : 0, runStart + checkpointInterval - received))
      let end = bytes.part(..<limit).findLineEnd(from: index)
      let text = bytes.part(index..<end)
      let isDue = pending.count + text.count > 0 && received + text.count >= runStart + checkpointInterval
      let isWholeLine = pending.isEmpty && offset > 0 && !isDue && end < bytes.count
      if !isWholeLine { pending += text }
      index = end
      if offset == 0, pending.starts(with: byteOrderMark) {
        pending.removeFirst(byteOrderMark.count)
        offset = byteOrderMark.count
      }
      guard end < bytes.count else { return nil }
      guard !isDue else {
        runStart = received
        return .checkpoint
      }
      if isWholeLine { add(line: text) } else { endLine() }
      index = end + 1
      offset += 1
      if bytes[end] == .carriageReturn { carriageReturnEnd = offset }
      if followsBlankLine { runStart = offset }
      if followsBlankLine, lines.bytes.count >= Self.batchSize { return .fullBatch }
    }
    return nil
  }

  mutating func endLine() {
    let line = pending
    line.withUnsafeBufferPointer { add(line: $0) }
    pending.removeAll(keepingCapacity: true)
  }

  private mutating func add(line: Bytes) {
    lines.append(line, at: place(of: line))
    followsBlankLine = line.allSatisfy { $0.isSpaceOrTab || $0 == ">" }
    offset += line.count
    isRest = false
  }

  /// Shortens the unfinished line, unless a checkpoint has seen the part that would go.
  mutating func retract(from start: Int) -> Bool {
    guard start >= offset, start >= runStart else { return false }
    pending.removeLast(received - start)
    return true
  }

  mutating func removeLines() {
    lines.removeLines(from: 0)
  }

  /// Forgets the start of the unfinished line, which has settled. The rest goes on as a line of its own.
  mutating func settle(upTo cut: Int) {
    pending.replaceSubrange(..<cut, with: [Window.standIn])
    offset += cut - 1
    isRest = true
    followsBlankLine = false
  }

  /// The unfinished line, less half a character.
  var unfinishedLine: SourceLine {
    let text = pending.wholeCharacters
    return SourceLine(text: text.count == pending.count ? pending : Array(text), place: place(of: text))
  }

  private func place<Text: RandomAccessCollection<UInt8>>(of text: Text) -> Place where Text.Index == Int {
    Place(
      offset: offset, end: offset + text.withoutEndSpace.count, followsBlankLine: followsBlankLine,
      isRest: isRest)
  }
}
