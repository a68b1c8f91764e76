import Bytes

/// The few lines that cmark needs to carry on: stand-ins for the open containers, then the unsealed lines.
///
/// Parsing a window leaves cmark in the state that the whole document would.
struct Window: Sendable {
  /// Where a line stands in the document. A stand-in keeps the place of the line that it replaces.
  struct Place: Sendable {
    var offset: Int
    /// The end of the line's text, before any white space.
    var end: Int
    var followsBlankLine: Bool
  }

  struct Line: Sendable {
    /// Where its newline is in `bytes`.
    var newline: Int
    var place: Place
  }

  /// The lines, each ended by one newline.
  private(set) var bytes: [UInt8] = []
  private(set) var lines: [Line] = []
  /// The stream's safe prefix, always the start of a line. What comes before it is only context.
  var safePrefix = 0

  func place(ofLine line: Int) -> Place { lines[line].place }

  func isSafe(line: Int) -> Bool { lines[line].place.offset < safePrefix }

  func text(ofLine line: Int) -> ArraySlice<UInt8> { bytes[start(ofLine: line)..<lines[line].newline] }

  func terminatedText(ofLine line: Int) -> ArraySlice<UInt8> { bytes[start(ofLine: line)...lines[line].newline] }

  mutating func append(_ text: ArraySlice<UInt8>, at place: Place) {
    bytes += text
    lines.append(Line(newline: bytes.count, place: place))
    bytes.append(.newline)
  }

  mutating func removeLastLine() {
    bytes.removeSubrange(start(ofLine: lines.count - 1)...)
    lines.removeLast()
  }

  private func start(ofLine line: Int) -> Int { line == 0 ? 0 : lines[line - 1].newline + 1 }
}
