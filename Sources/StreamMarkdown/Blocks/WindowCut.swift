import MDBytes

/// Shrinks a parsed window to what the next parse needs.
///
/// Only the path to the last block matters to cmark. Each line that opened a container on that path is replaced by
/// its markers and an empty heading, which leaves the container open and nothing open inside it. The last block stays,
/// less its middle, since how it ends decides whether the lists around it are tight.
struct WindowCut {
  private let old: Window
  private var new = Window()

  static func shrink(_ window: Window, parsedAs blocks: [ParsedBlock]) -> Window {
    var cut = WindowCut(old: window)
    cut.new.safePrefix = window.safePrefix
    guard let top = blocks.last, top.isOpen else { return cut.new }
    guard let path = path(from: top), let last = path.last else { return window }
    cut.standIn(forContainers: path.dropLast(), before: last.kind.isTable ? last.firstLine + 1 : last.firstLine)
    cut.keep(from: cut.shorten(last))
    return cut.new
  }

  /// The path to the last block that is sure to stay, or nil if the window must stay whole.
  private static func path(from top: ParsedBlock) -> [ParsedBlock]? {
    var path = [top]
    while let parent = path.last, !parent.kind.isTable {
      if parent.mayTurnTightAgain { return nil }
      // Definitions leave an item as it was before them: empty, or ending in a blank line.
      guard let child = parent.children.last(where: { !(parent.kind.isItem && $0.mayVanish) }) else { break }
      path.append(child)
    }
    return path
  }

  private mutating func standIn(forContainers path: ArraySlice<ParsedBlock>, before line: Int) {
    let containers = path.filter { ($0.kind.isQuote || $0.kind.isItem) && $0.firstLine < line }
    for (index, container) in containers.enumerated() {
      if index + 1 < containers.count, containers[index + 1].firstLine == container.firstLine { continue }
      standIn(markers(opening: container) + "#".utf8, forLine: container.firstLine)
    }
  }

  /// The container's first line up to where its content may start.
  private func markers(opening container: ParsedBlock) -> [UInt8] {
    let line = Array(old.text(ofLine: container.firstLine))
    let markerEnd = line.skipping(from: container.column) { $0.isDigit } + 1
    let content = line.skipping(from: markerEnd) { $0.isSpaceOrTab }
    // An item's content starts after one space if its line is blank or holds indented code.
    let padding = LinePrefix.column(after: line[..<content]) - LinePrefix.column(after: line[..<markerEnd])
    let isPadded = content < line.count && padding <= LinePrefix.tabStop
    return container.kind.isItem && isPadded ? Array(line[..<content]) : line[..<markerEnd] + [.space]
  }

  /// Writes what stands for the start of the last block, and returns the first line that must stay as it is.
  private mutating func shorten(_ block: ParsedBlock) -> Int {
    switch block.leaf {
    case .lines(let lines):
      let opener = old.text(ofLine: block.firstLine)
      let info = opener.dropFirst(block.column).drop { $0 == opener.dropFirst(block.column).first }
      standIn(Array(lines.isFenced ? opener[..<info.startIndex] : opener), forLine: block.firstLine)
      return max(block.firstLine + 1, lines.contentLines.upperBound - (lines.isFenced ? 0 : 1))
    case .table(let column):
      // The real header may be a lazy line, or one that only a paragraph before it kept from being another block.
      guard case .table(let table) = block.kind else { return block.firstLine }
      let delimiter = block.firstLine + 1
      let prefix = Array(old.text(ofLine: delimiter).prefix(column))
      standIn(prefix + String(repeating: "|x", count: table.alignments.count).utf8, forLine: delimiter)
      standIn(prefix + String(repeating: "|-", count: table.alignments.count).utf8, forLine: delimiter)
      if block.lastLine > delimiter { standIn(prefix + "x".utf8, forLine: block.lastLine) }
      return block.lastLine + 1
    case .text, .none:
      return block.firstLine
    }
  }

  private mutating func standIn(_ text: [UInt8], forLine line: Int) {
    new.append(text[...], at: old.place(ofLine: line))
  }

  private mutating func keep(from first: Int) {
    for line in first..<old.lines.count { new.append(old.text(ofLine: line), at: old.place(ofLine: line)) }
  }
}

extension ParsedBlock {
  /// Whether this item ends in a paragraph that makes its list loose now, and may yet vanish as a definition.
  var mayTurnTightAgain: Bool {
    guard kind.isItem, children.count > 1, let last = children.last else { return false }
    return last.isOpen && last.mayVanish
  }
}
