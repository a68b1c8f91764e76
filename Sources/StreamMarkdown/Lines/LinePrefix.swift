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
}

/// Finds where a line's own text starts, so that a rule knows what it is looking at. cmark still decides the blocks.
struct LinePrefix: Sendable {
  private static let tabStop = 4

  /// How many of the open containers the line continues.
  private(set) var matchedCount = 0
  /// After their prefixes: where the white space starts, how many columns it has, and where it ends.
  private(set) var spaceStart = 0
  private(set) var indent = 0
  private(set) var first = 0
  /// The containers that the line seems to open.
  private(set) var opened: [Container] = []
  /// After their markers.
  private(set) var textStart = 0
  private var isTextIndented = false

  /// The column up to which the line is used, and the column of `textStart`.
  private var usedColumn = 0
  private var textColumn = 0

  init() {}

  /// - Parameter depthLimit: It stops at the first container past this depth.
  init(of line: [UInt8], in containers: some Sequence<Container>, depthLimit: Int) {
    read(line, in: containers, depthLimit: depthLimit)
  }

  /// Starts again on another line, and keeps its memory.
  mutating func read(_ line: [UInt8], in containers: some Sequence<Container>, depthLimit: Int) {
    while !opened.isEmpty { opened.removeLast() }
    (matchedCount, textStart, usedColumn, textColumn) = (0, 0, 0, 0)
    skipSpace(in: line)
    for container in containers {
      guard matches(container, in: line) else { break }
      matchedCount += 1
    }
    (indent, first) = (textColumn - usedColumn, textStart)
    isTextIndented = isIndented
    // Every marker comes before the letters in ASCII.
    guard first < line.count, line[first] < 0x40 else { return }
    let (matchedSpace, isRule) = (spaceStart, Self.isThematicBreak(line[first...]))
    while !isRule, matchedCount + opened.count <= depthLimit, let container = open(in: line) {
      opened.append(container)
    }
    (spaceStart, isTextIndented) = (matchedSpace, textColumn - usedColumn >= Self.tabStop)
  }

  var isIndented: Bool { indent >= Self.tabStop }
  var opensIndentedCode: Bool { isTextIndented && !opened.isEmpty }

  private static func isThematicBreak(_ text: ArraySlice<UInt8>) -> Bool {
    guard let marker = text.first, marker == "-" || marker == "*" else { return false }
    return text.allSatisfy { $0 == marker || $0.isSpaceOrTab } && text.count { $0 == marker } >= 3
  }

  private mutating func skipSpace(in line: [UInt8]) {
    spaceStart = textStart
    while textStart < line.count, line[textStart].isSpaceOrTab {
      textColumn += line[textStart] == .tab ? Self.tabStop - textColumn % Self.tabStop : 1
      textStart += 1
    }
  }

  private mutating func skipMarker(count: Int, in line: [UInt8]) {
    (textStart, textColumn) = (textStart + count, textColumn + count)
    usedColumn = textColumn
    skipSpace(in: line)
  }

  private mutating func matches(_ container: Container, in line: [UInt8]) -> Bool {
    guard container.kind != .quote else { return takesQuoteMarker(in: line) }
    guard textColumn - usedColumn >= container.width else { return textStart == line.count && !container.isEmpty }
    usedColumn += container.width
    return true
  }

  private mutating func takesQuoteMarker(in line: [UInt8]) -> Bool {
    guard textColumn - usedColumn < Self.tabStop, textStart < line.count, line[textStart] == ">" else { return false }
    skipMarker(count: 1, in: line)
    usedColumn = min(usedColumn + 1, textColumn)
    return true
  }

  private mutating func open(in line: [UInt8]) -> Container? {
    let (start, outer, markerIndent) = (textStart, usedColumn, textColumn - usedColumn)
    if takesQuoteMarker(in: line) { return Container(markerIndex: start) }
    let end = line.skipping(from: start, while: \.isDigit)
    guard markerIndent < Self.tabStop, end < line.count, end - start <= Self.digitLimit,
      end == start ? line[end] == "-" || line[end] == "*" || line[end] == "+" : line[end] == "." || line[end] == ")",
      end + 1 == line.count || line[end + 1].isSpaceOrTab
    else { return nil }
    skipMarker(count: end + 1 - start, in: line)
    let isEmpty = textStart == line.count
    // An item's content starts after one space if its line is blank or holds indented code.
    usedColumn = isEmpty || textColumn - usedColumn > Self.tabStop ? usedColumn + 1 : textColumn
    return Container(
      kind: end == start ? .bulletItem : .numberedItem, markerIndex: start, markerIndent: markerIndent,
      width: usedColumn - outer, isEmpty: isEmpty)
  }

  /// cmark reads a longer number as text.
  static let digitLimit = 9
}
