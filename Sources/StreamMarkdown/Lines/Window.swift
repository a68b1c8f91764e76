import MDBytes

/// The few lines that cmark needs to carry on: stand-ins for the open containers, then the unsealed lines.
///
/// Parsing a window leaves cmark in the state that the whole document would.
struct Window: Sendable {
  struct Line: Sendable {
    /// Where its newline is in `bytes`.
    var newline: Int
    var place: Place
  }

  /// Stands for the text of a paragraph that has settled.
  static let standIn = UInt8(ascii: "x")

  /// The lines, each ended by one newline.
  private(set) var bytes: [UInt8] = []
  private(set) var lines: [Line] = []
  /// The stream's safe prefix, always the start of a line. What comes before it is only context.
  var safePrefix = 0

  /// For a line that the source does not have.
  var placeAfterEnd: Place { Place(offset: lines[lines.count - 1].place.end, end: lines[lines.count - 1].place.end) }

  func place(ofLine line: Int) -> Place { lines[line].place }

  func isSafe(line: Int) -> Bool { lines[line].place.offset < safePrefix }

  func text(ofLine line: Int) -> ArraySlice<UInt8> { bytes[start(ofLine: line)..<lines[line].newline] }

  @inline(__always) func withText<Result>(ofLine line: Int, _ body: (Bytes) -> Result) -> Result {
    bytes.withUnsafeBufferPointer { body($0.part(start(ofLine: line)..<lines[line].newline)) }
  }

  func withTerminatedText(ofLine line: Int, _ body: (Bytes) -> Void) {
    bytes.withUnsafeBufferPointer { body($0.part(start(ofLine: line)...lines[line].newline)) }
  }

  mutating func append(_ text: some Collection<UInt8>, at place: consuming Place) {
    bytes += text
    lines.append(Line(newline: bytes.count, place: place))
    bytes.append(.newline)
  }

  mutating func removeLines(from line: Int) {
    bytes.removeSubrange(start(ofLine: line)...)
    lines.removeSubrange(line...)
  }

  /// With the first lines of a paragraph as one short line. Its text starts at `column` of the first.
  func replacing(lines range: Range<Int>, withStandInAt column: Int) -> Window {
    var window = self
    window.removeLines(from: range.lowerBound)
    let first = text(ofLine: range.lowerBound)
    // cmark checks a task's box if `[x]` stands anywhere in its first line.
    let checksTask = first.contains(text: "[x]") || first.contains(text: "[X]")
    window.append(
      first.prefix(column) + [Self.standIn] + (checksTask ? "[x]" : "").utf8, at: place(ofLine: range.lowerBound))
    for line in range.upperBound..<lines.count { window.append(text(ofLine: line), at: place(ofLine: line)) }
    return window
  }

  private func start(ofLine line: Int) -> Int { line == 0 ? 0 : lines[line - 1].newline + 1 }
}
