import MDBytes

/// The few lines that cmark needs to carry on: stand-ins for the open containers, then the unsealed lines.
///
/// Parsing a window leaves cmark in the state that the whole document would.
struct Window: Sendable {
  struct Line: Sendable {
    /// Where its newline is in `bytes`.
    var newline: Int
    var place: Place
    /// Where its text starts, if cmark has read it as a line of a paragraph or table.
    var textColumn = 0
  }

  /// Stands for the text of a paragraph that has settled.
  static let standIn = UInt8(ascii: "x")

  /// The lines, each ended by one newline.
  private(set) var bytes = ByteBuffer()
  private(set) var lines: [Line] = []
  /// The stream's safe prefix, always the start of a line. What comes before it is only context.
  var safePrefix = 0

  /// For a line that the source does not have.
  var placeAfterEnd: Place { Place(offset: lines[lines.count - 1].place.end, end: lines[lines.count - 1].place.end) }

  func place(ofLine line: Int) -> Place { lines[line].place }

  func isSafe(line: Int) -> Bool { lines[line].place.offset < safePrefix }

  func text(ofLine line: Int) -> Slice<ByteBuffer> { bytes[start(ofLine: line)..<lines[line].newline] }

  @inline(__always) func withText<Result>(ofLine line: Int, _ body: (Bytes) -> Result) -> Result {
    bytes.withBytes { body($0.part(start(ofLine: line)..<lines[line].newline)) }
  }

  func withTerminatedText(ofLine line: Int, _ body: (Bytes) -> Void) {
    bytes.withBytes { body($0.part(start(ofLine: line)...lines[line].newline)) }
  }

  mutating func append(_ text: Bytes, at place: consuming Place) {
    bytes.append(text)
    endLine(at: place)
  }

  mutating func append(_ text: some Collection<UInt8>, at place: consuming Place) {
    append(at: place) { $0.append(contentsOf: text) }
  }

  /// Adds a line that `write` puts together.
  @inline(__always) mutating func append(at place: consuming Place, _ write: (inout ByteBuffer) -> Void) {
    write(&bytes)
    endLine(at: place)
  }

  mutating func note(textColumn: Int, ofLine line: Int) {
    lines[line].textColumn = textColumn
  }

  /// Keeps its memory.
  mutating func removeLines(from line: Int) {
    bytes.removeAll(from: start(ofLine: line))
    while lines.count > line { lines.removeLast() }
  }

  @inline(__always) private mutating func endLine(at place: consuming Place) {
    lines.append(Line(newline: bytes.count, place: place))
    bytes.append(.newline)
  }

  /// With the first lines of a paragraph as one short line. Its text starts at `column` of the first.
  func replacing(lines range: Range<Int>, withStandInAt column: Int) -> Window {
    var window = self
    window.removeLines(from: range.lowerBound)
    let first = text(ofLine: range.lowerBound)
    // cmark checks a task's box if `[x]` stands anywhere in its first line.
    let checksTask = first.contains(text: "[x]") || first.contains(text: "[X]")
    window.append(
      Array(first.prefix(column)) + [Self.standIn] + (checksTask ? "[x]" : "").utf8, at: place(ofLine: range.lowerBound)
    )
    for line in range.upperBound..<lines.count { window.append(text(ofLine: line), at: place(ofLine: line)) }
    return window
  }

  private func start(ofLine line: Int) -> Int { line == 0 ? 0 : lines[line - 1].newline + 1 }
}
