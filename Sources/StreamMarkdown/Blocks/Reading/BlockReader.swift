import CCmark
import MDBytes

/// Copies cmark's blocks into values, and corrects the positions that cmark gets wrong.
struct BlockReader {
  let window: Window
  let usesMarks: Bool
  let rules: Dialect.Rules
  let openLeaf: CMarkNode?
  /// The paragraphs with definitions that have not been placed in the tree yet.
  var definitions: ArraySlice<ParsedBlock>

  var lastLine: Int { window.lines.count - 1 }

  mutating func children(of parent: CMarkNode) -> [ParsedBlock] {
    var blocks: [ParsedBlock] = []
    if parent.firstChild != nil { blocks.reserveCapacity(4) }
    let end = parent.endLine
    for node in parent.children { append(node, to: &blocks, end: end) }
    appendDefinitions(before: end + 1, to: &blocks)
    return blocks
  }

  private mutating func append(_ node: CMarkNode, to blocks: inout [ParsedBlock], end: Int) {
    // A paragraph that a table ends has no position; the table has the paragraph's.
    let start = node.startLine < 0 ? node.next ?? node : node
    appendDefinitions(before: start.startLine, to: &blocks)
    let block = ParsedBlock(.paragraph, line: start.startLine, column: start.startColumn)
    block.isOpen = node.endLine == lastLine
    switch node.type {
    case CMARK_NODE_PARAGRAPH:
      block.lastLine = node.startLine < 0 ? headerLine(of: start) - 1 : node.endLine
      readText(of: node, into: block)
    case CMARK_NODE_HEADING:
      block.kind = .heading(level: Int(cmark_node_get_heading_level(node.pointer)))
      block.lastLine = lastLine(ofHeading: node)
      block.isOpen = false
      readText(of: node, into: block)
    case CMARK_NODE_CODE_BLOCK:
      block.kind = .code(Block.Code(info: String(bytes: bytes(of: cmark_node_get_fence_info(node.pointer)))))
      readLines(of: node, into: block, isFenced: node.isFenced, end: end)
      if rules.isSuperset(of: [.math, .bareMath]) { readFormulas(of: node, into: block) }
    case CMARK_NODE_HTML_BLOCK:
      block.kind = .html
      readLines(of: node, into: block, isFenced: false, end: end)
    case CMARK_NODE_THEMATIC_BREAK:
      block.kind = .thematicBreak
      block.isOpen = false
    case CMARK_NODE_BLOCK_QUOTE, CMARK_NODE_LIST, CMARK_NODE_ITEM:
      block.kind = kind(ofContainer: node)
      block.children = children(of: node)
    default:
      readTable(node, into: block)
      appendDefinitions(before: block.firstLine, to: &blocks)
    }
    blocks.append(block)
  }

  private func kind(ofContainer node: CMarkNode) -> Block.Kind {
    switch node.type {
    case CMARK_NODE_LIST:
      let isOrdered = cmark_node_get_list_type(node.pointer) == CMARK_ORDERED_LIST
      let start = isOrdered ? Int(cmark_node_get_list_start(node.pointer)) : nil
      return .list(Block.List(start: start, isTight: cmark_node_get_list_tight(node.pointer) != 0))
    case CMARK_NODE_ITEM: return .item(item(node))
    default:
      guard let quote = window.lines[node.startLine].place.quote, quote.column == node.startColumn else {
        return .quote
      }
      switch quote.kind {
      case .alert(let alert): return .alert(alert)
      case .details(let isOpen): return .details(isOpen: isOpen)
      }
    }
  }

  /// Its number is the one that was written.
  private func item(_ node: CMarkNode) -> Block.Item {
    let marker = window.text(ofLine: node.startLine).dropFirst(node.startColumn)
    let digits = marker.prefix { $0.isDigit }
    let number = digits.isEmpty ? nil : digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
    var isChecked: Bool?
    if cmark_node_get_syntax_extension(node.pointer) != nil {
      isChecked = cmark_gfm_extensions_get_tasklist_item_checked(node.pointer)
      if rules.contains(.taskBoxes) {
        let box = marker.dropFirst(digits.count + 1).drop { $0.isSpaceOrTab }
        isChecked = box.has("[", at: box.startIndex) ? !box.has("[ ", at: box.startIndex) : nil
      }
    }
    return Block.Item(isChecked: isChecked, number: number)
  }

  private mutating func appendDefinitions(before line: Int, to blocks: inout [ParsedBlock]) {
    while let paragraph = definitions.first, paragraph.firstLine < line {
      definitions.removeFirst()
      paragraph.isOpen = paragraph.lastLine == lastLine
      paragraph.leaf = .text
      blocks.append(paragraph)
    }
  }

  private mutating func readText(of node: CMarkNode, into block: ParsedBlock) {
    if definitions.first?.firstLine == block.firstLine { block.definitions = definitions.popFirst()?.definitions }
    guard !block.kind.isParagraph, block.lastLine == block.firstLine else {
      return readLines(ofText: node, into: block, lastLine: block.lastLine - (block.kind.isParagraph ? 0 : 1))
    }
    let line = window.text(ofLine: block.firstLine)
    let written = line.dropFirst(block.column).drop { $0 == "#" }.drop { $0.isSpaceOrTab }
    readLine(ofText: node, into: block, written: written, column: written.startIndex - line.startIndex)
  }

  /// Only a setext heading has a line end after its text. Its underline follows that text and any definitions.
  private func lastLine(ofHeading node: CMarkNode) -> Int {
    let textLines = node.content.count(of: .newline)
    guard textLines > 0 else { return node.startLine }
    return (node.startLine + textLines..<window.lines.count).first {
      window.text(ofLine: $0).droppingLast { $0.isWhitespace }.last?.isAny(of: "=-") ?? false
    } ?? lastLine
  }

  private func readLines(of node: CMarkNode, into block: ParsedBlock, isFenced: Bool, end: Int) {
    let literal = node.literal
    let first = block.firstLine + (isFenced ? 1 : 0)
    var line = first
    var start = 0
    var new: [CodeLine] = []
    while start < literal.count {
      let lineEnd = literal.find(.newline, from: start)
      if !window.isSafe(line: line) {
        let text = literal.part(start..<lineEnd)
        let isShielded = usesMarks && window.lines[line].place.isShielded
        new.append(CodeLine(isShielded ? String(bytes: Mark.removed(from: text)) : String(valid: text)))
      }
      line += 1
      start = lineEnd + 1
    }
    block.leaf = .lines(ParsedBlock.Lines(new: new, contentLines: first..<line, isFenced: isFenced))
    // The line after a fence's content closes it, and belongs to it unless it ended the container.
    block.lastLine = isFenced ? min(line, end) : line - 1
    if isFenced { block.isOpen = line > lastLine }
  }
}
