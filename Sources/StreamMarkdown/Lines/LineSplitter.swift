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
  private(set) var pending = ByteBuffer()
  /// The source offset of the unfinished line.
  private(set) var offset = 0
  private(set) var validator = TextValidator()
  private var isRest = false
  private var followsBlankLine = false
  /// The offset after the last carriage return. A line feed that stands there ends no other line.
  private var carriageReturnEnd: Int?
  /// The offset of the last checkpoint or blank line.
  private var runStart = 0

  var received: Int { offset + pending.count }
  private var followsCarriageReturn: Bool { received == carriageReturnEnd }

  /// Must see all bytes before they are read.
  @inline(__always) mutating func validate(_ bytes: Bytes, isString: Bool) {
    validator.read(bytes, endingAt: received + bytes.count, isString: isString)
  }

  /// Takes bytes that only lengthen the unfinished line, as most deltas do. Returns false, taking none, otherwise.
  @inline(__always) mutating func extendLine(with bytes: Bytes) -> Bool {
    guard offset > 0 || pending.count >= byteOrderMark.count, !followsCarriageReturn,
      received + bytes.count < runStart + checkpointInterval, bytes.allSatisfy({ !$0.isLineEnd })
    else { return false }
    pending.append(bytes)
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
      if !isWholeLine { pending.append(text) }
      index = end
      if offset == 0, pending.withBytes({ $0.starts(with: byteOrderMark) }) {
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

  /// Ends the last line, which needs no line end.
  mutating func finish() {
    validator.finish(at: received)
    if !pending.isEmpty { endLine() }
  }

  private mutating func endLine() {
    let line = pending
    line.withBytes { add(line: $0) }
    pending.removeAll()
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
    pending.removeAll(from: start - offset)
    validator.retract(from: start)
    return true
  }

  mutating func removeLines() {
    lines.removeLines(from: 0)
  }

  /// Forgets the start of the unfinished line, which has settled. The rest goes on as a line of its own.
  mutating func settle(upTo cut: Int) {
    var rest = ByteBuffer()
    rest.append(Window.standIn)
    pending.withBytes { rest.append($0.part(cut...)) }
    pending = rest
    offset += cut - 1
    isRest = true
    followsBlankLine = false
  }

  /// The unfinished line, less half a character.
  var unfinishedLine: SourceLine {
    withUnfinishedLine { SourceLine(text: Array($0), place: place(of: $0)) }
  }

  /// Adds it to ``lines`` for a preview, which then removes it.
  mutating func addUnfinishedLine() {
    let line = pending
    line.withBytes { line in
      let text = Bytes(rebasing: line.wholeCharacters)
      lines.append(text, at: place(of: text))
    }
  }

  @inline(__always) func withUnfinishedLine<Result>(_ body: (Bytes) -> Result) -> Result {
    pending.withBytes { body(Bytes(rebasing: $0.wholeCharacters)) }
  }

  @inline(__always) private func place(of text: Bytes) -> Place {
    Place(
      offset: offset, end: offset + text.withoutEndSpace.count, followsBlankLine: followsBlankLine,
      isRest: isRest, mayNeedRepair: offset < validator.faultEnd)
  }
}
