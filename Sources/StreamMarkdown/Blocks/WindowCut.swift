import MDBytes

/// Shrinks a parsed window to what the next parse needs.
///
/// Only the path to the last block matters to cmark. Each line that opened a container on that path is replaced by
/// its markers and an empty heading, which leaves the container open and nothing open inside it. The last block stays,
/// less its middle, since how it ends decides whether the lists around it are tight.
struct WindowCut {
  private let old: Window
  private var new: Window

  /// - Parameter spare: Memory for the new window, which gets the old one's in exchange.
  static func shrink(_ window: inout Window, parsedAs blocks: [ParsedBlock], using spare: inout Window) {
    guard let top = blocks.last, top.isOpen else { return window.removeLines(from: 0) }
    guard let last = lastSureBlock(in: top) else { return }
    spare.removeLines(from: 0)
    spare.safePrefix = window.safePrefix
    var cut = WindowCut(old: window, new: exchange(&spare, with: Window()))
    cut.standIn(forContainersFrom: top, around: last)
    cut.keep(from: cut.shorten(last))
    spare = exchange(&window, with: cut.new)
  }

  /// The last block that is sure to stay, or nil if the window must stay whole.
  private static func lastSureBlock(in top: ParsedBlock) -> ParsedBlock? {
    var block = top
    while !block.mayTurnTightAgain {
      guard let child = block.lastSureChild else { return block }
      block = child
    }
    return nil
  }

  /// One stand-in for each line before `last` that opens containers around it.
  private mutating func standIn(forContainersFrom top: ParsedBlock, around last: ParsedBlock) {
    let end = last.kind.isTable ? last.firstLine + 1 : last.firstLine
    var innermost: ParsedBlock?
    var block = top
    while block !== last {
      if block.kind.isQuote || block.kind.isItem, block.firstLine < end {
        if let innermost, innermost.firstLine != block.firstLine { standIn(for: innermost) }
        innermost = block
      }
      block = block.lastSureChild ?? last
    }
    if let innermost { standIn(for: innermost) }
  }

  /// The container's first line up to where its content may start, and an empty heading.
  private mutating func standIn(for container: ParsedBlock) {
    old.withText(ofLine: container.firstLine) { line in
      let markerEnd = line.skipping(from: container.column) { $0.isDigit } + 1
      let content = line.skipping(from: markerEnd) { $0.isSpaceOrTab }
      // An item's content starts after one space if its line is blank or holds indented code.
      let padding = LinePrefix.column(after: line.part(..<content)) - LinePrefix.column(after: line.part(..<markerEnd))
      let isPadded = container.kind.isItem && content < line.count && padding <= LinePrefix.tabStop
      new.append(at: old.place(ofLine: container.firstLine)) { bytes in
        bytes.append(line.part(..<(isPadded ? content : markerEnd)))
        bytes.append(text: isPadded ? "#" : " #")
      }
    }
  }

  /// Writes what stands for the start of the last block, and returns the first line that must stay as it is.
  private mutating func shorten(_ block: ParsedBlock) -> Int {
    switch block.leaf {
    case .lines(let lines):
      let opener = old.text(ofLine: block.firstLine)
      let info = opener.dropFirst(block.column).drop { $0 == opener.dropFirst(block.column).first }
      standIn(lines.isFenced ? opener[..<info.startIndex] : opener, forLine: block.firstLine)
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
    case .text, .formulas, .none:
      return block.firstLine
    }
  }

  private mutating func standIn(_ text: some Collection<UInt8>, forLine line: Int) {
    new.append(text, at: old.place(ofLine: line))
  }

  private mutating func keep(from first: Int) {
    for line in first..<old.lines.count { old.withText(ofLine: line) { new.append($0, at: old.place(ofLine: line)) } }
  }
}

extension ParsedBlock {
  /// Definitions leave an item as it was before them: empty, or ending in a blank line. A table counts as one block.
  fileprivate var lastSureChild: ParsedBlock? {
    kind.isTable ? nil : children.last { !(kind.isItem && $0.mayVanish) }
  }

  /// Whether this item ends in a paragraph that makes its list loose now, and may yet vanish as a definition.
  var mayTurnTightAgain: Bool {
    guard kind.isItem, children.count > 1, let last = children.last else { return false }
    return last.isOpen && last.mayVanish
  }
}
