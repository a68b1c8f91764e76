import MDBytes

/// An open quote or list item.
struct Container: Sendable {
  enum Kind { case quote, bulletItem, numberedItem }

  var kind = Kind.quote
  /// Where the marker stands in the line that opened it.
  var markerIndex = 0
  /// For an item, the columns before its marker and before its content, counted from its parent's content.
  var markerIndent = 0
  var width = 0
  /// An item with nothing in it ends at a blank line.
  var isEmpty = false
  /// The indent from which less indented lines count as this item's: see ``Dialect/Rules/listNesting``.
  var adoptedIndent: Int?
  /// The columns by which an item and its lines are indented too far.
  var surplusIndent = 0
}

/// Finds where a line's own text starts, so that a rule knows what it is looking at. cmark still decides the blocks.
struct LinePrefix: Sendable {
  static let tabStop = 4
  /// cmark reads a longer number as text.
  static let digitLimit = 9

  /// How many of the open containers the line continues.
  private(set) var matchedCount = 0
  /// The containers that the line seems to open.
  private(set) var opened: [Container] = []
  /// After the prefixes of the former, and after the markers of the latter.
  private var matched = Position()
  private var position = Position()

  /// After the continued containers: where the white space starts, how many columns it has, and where it ends.
  var spaceStart: Int { matched.spaceStart }
  var indent: Int { matched.indent }
  var first: Int { matched.index }
  /// After all the markers.
  var textStart: Int { position.index }
  var isIndented: Bool { indent >= Self.tabStop }
  var opensIndentedCode: Bool { position.indent >= Self.tabStop && !opened.isEmpty }

  init() {}

  /// - Parameter depthLimit: It stops at the first container past this depth.
  init(of line: [UInt8], in containers: ArraySlice<Container>, depthLimit: Int) {
    read(line, in: containers, depthLimit: depthLimit)
  }

  /// Becomes the prefix of another line, and keeps its memory.
  @inline(__always) mutating func read(_ line: [UInt8], in containers: ArraySlice<Container>, depthLimit: Int) {
    containers.withUnsafeBufferPointer { containers in
      line.withUnsafeBufferPointer { read($0, in: containers, depthLimit: depthLimit) }
    }
  }

  private mutating func read(_ line: Bytes, in containers: UnsafeBufferPointer<Container>, depthLimit: Int) {
    matchedCount = 0
    opened.empty()
    position = Position()
    position.skip(0, in: line)
    for container in containers {
      guard matches(container, in: line) else { break }
      matchedCount += 1
    }
    matched = position
    // Every marker comes before the letters in ASCII.
    guard first < line.count, line[first] < 0x40, !Self.isThematicBreak(line.part(first...)) else { return }
    while matchedCount + opened.count <= depthLimit, let container = open(in: line) { opened.append(container) }
  }

  private static func isThematicBreak(_ text: Bytes) -> Bool {
    guard let marker = text.first, marker == "-" || marker == "*" else { return false }
    return text.allSatisfy { $0 == marker || $0.isSpaceOrTab } && text.count { $0 == marker } >= 3
  }

  private mutating func matches(_ container: Container, in line: Bytes) -> Bool {
    guard container.kind != .quote else { return takesQuoteMarker(in: line) }
    guard position.indent >= container.width else { return textStart == line.count && !container.isEmpty }
    position.indent -= container.width
    return true
  }

  private mutating func takesQuoteMarker(in line: Bytes) -> Bool {
    guard position.indent < Self.tabStop, line.has(">", at: textStart) else { return false }
    position.skip(1, in: line)
    position.indent = max(position.indent - 1, 0)
    return true
  }

  private mutating func open(in line: Bytes) -> Container? {
    let marker = position
    if takesQuoteMarker(in: line) { return Container(markerIndex: marker.index) }
    let digitCount = line.skipping(from: marker.index) { $0.isDigit } - marker.index
    let end = marker.index + digitCount + 1
    guard marker.indent < Self.tabStop, digitCount <= Self.digitLimit, end <= line.count else { return nil }
    guard line[end - 1].isAny(of: digitCount == 0 ? "-*+" : ".)"), end == line.count || line[end].isSpaceOrTab else {
      return nil
    }
    position.skip(digitCount + 1, in: line)
    let isEmpty = textStart == line.count
    // An item's content starts after one space if its line is blank or holds indented code.
    let padding = isEmpty || position.indent > Self.tabStop ? 1 : position.indent
    position.indent -= padding
    return Container(
      kind: digitCount == 0 ? .bulletItem : .numberedItem, markerIndex: marker.index, markerIndent: marker.indent,
      width: marker.indent + digitCount + 1 + padding, isEmpty: isEmpty)
  }

  /// A place in a line, after white space.
  private struct Position {
    var index = 0
    var column = 0
    var spaceStart = 0
    /// The columns of that white space that no container has used.
    var indent = 0

    /// Passes a marker of so many bytes, and the white space after it.
    @inline(__always) mutating func skip(_ count: Int, in line: Bytes) {
      spaceStart = index + count
      index = line.skipping(from: spaceStart) { $0.isSpaceOrTab }
      indent = LinePrefix.column(after: line[spaceStart..<index], from: column + count) - column - count
      column += count + indent
    }
  }

  static func column(after text: some Sequence<UInt8>, from start: Int = 0) -> Int {
    text.reduce(start) { $1 == .tab ? $0 + tabStop - $0 % tabStop : $0 + 1 }
  }
}
