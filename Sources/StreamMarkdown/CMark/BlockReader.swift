import Bytes
import CCmark

/// Copies cmark's blocks into values, and corrects the positions that cmark gets wrong.
struct BlockReader {
  /// A container this deep takes all the leaves below it as its children, so that no walk can overflow a stack.
  static let depthLimit = 64

  let window: Window
  /// For each line of a paragraph or table, where its text starts.
  let textColumns: [Int]
  /// The paragraphs with definitions that have not been placed in the tree yet.
  var definitions: ArraySlice<DefinitionWatcher.Paragraph>
  let inlineReader: InlineReader

  var lastLine: Int { window.lines.count - 1 }

  mutating func children(of parent: CMarkNode, depth: Int) -> [ParsedBlock] {
    var blocks: [ParsedBlock] = []
    let end = parent.endLine
    if depth >= Self.depthLimit, parent.type != CMARK_NODE_LIST {
      for node in parent.descendants(entering: \.holdsBlocks) { append(node, to: &blocks, end: end, depth: depth) }
    } else {
      var child = parent.firstChild
      while let node = child {
        append(node, to: &blocks, end: end, depth: depth)
        child = node.next
      }
    }
    appendDefinitions(before: end + 1, to: &blocks)
    return blocks
  }

  private mutating func append(_ node: CMarkNode, to blocks: inout [ParsedBlock], end: Int, depth: Int) {
    // A paragraph that a table ends has no position; the table has the paragraph's.
    let start = node.startLine < 0 ? node.next ?? node : node
    appendDefinitions(before: start.startLine, to: &blocks)
    var block = ParsedBlock(
      kind: .paragraph, firstLine: start.startLine, lastLine: start.startLine, column: start.startColumn,
      isOpen: node.endLine == lastLine)
    switch node.type {
    case CMARK_NODE_PARAGRAPH:
      block.lastLine = node.startLine < 0 ? headerLine(of: start) - 1 : node.endLine
      readText(of: node, into: &block)
    case CMARK_NODE_HEADING:
      block.kind = .heading(level: Int(cmark_node_get_heading_level(node.pointer)))
      (block.lastLine, block.isOpen) = (lastLine(ofHeading: node), false)
      readText(of: node, into: &block)
    case CMARK_NODE_CODE_BLOCK:
      block.kind = .code(Block.Code(info: String(bytes: bytes(of: cmark_node_get_fence_info(node.pointer)))))
      readLines(of: node, into: &block, isFenced: node.isFenced, end: end)
    case CMARK_NODE_HTML_BLOCK:
      block.kind = .html
      readLines(of: node, into: &block, isFenced: false, end: end)
    case CMARK_NODE_THEMATIC_BREAK:
      (block.kind, block.isOpen) = (.thematicBreak, false)
    case CMARK_NODE_BLOCK_QUOTE, CMARK_NODE_LIST, CMARK_NODE_ITEM:
      block.kind = kind(ofContainer: node)
      block.children = children(of: node, depth: depth + 1)
    default:
      readTable(node, into: &block)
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
    case CMARK_NODE_ITEM:
      let isTask = cmark_node_get_syntax_extension(node.pointer) != nil
      return .item(Block.Item(isChecked: isTask ? cmark_gfm_extensions_get_tasklist_item_checked(node.pointer) : nil))
    default:
      return .quote
    }
  }

  private mutating func appendDefinitions(before line: Int, to blocks: inout [ParsedBlock]) {
    while let paragraph = definitions.first, paragraph.firstLine < line {
      definitions.removeFirst()
      blocks.append(
        ParsedBlock(
          kind: .paragraph, firstLine: paragraph.firstLine, lastLine: paragraph.lastLine, column: paragraph.column,
          isOpen: paragraph.lastLine == lastLine,
          leaf: .text(ParsedBlock.Text(definitions: paragraph.text, isHidden: true))))
    }
  }

  private mutating func readText(of node: CMarkNode, into block: inout ParsedBlock) {
    var text = window.isSafe(line: block.firstLine) ? ParsedBlock.Text() : text(of: node, isOpen: block.isOpen)
    if definitions.first?.firstLine == block.firstLine { text.definitions = definitions.popFirst()?.text }
    block.leaf = .text(text)
  }

  func text(of node: CMarkNode, isOpen: Bool) -> ParsedBlock.Text {
    let content = node.content
    let isReadAgain = isOpen || content.contains { $0 == "]" }
    return ParsedBlock.Text(inlines: inlineReader.inlines(in: node), source: isReadAgain ? Array(content) : [])
  }

  /// Only a setext heading has a line end after its text. Its underline follows that text and any definitions.
  private func lastLine(ofHeading node: CMarkNode) -> Int {
    let textLines = node.content.count { $0 == .newline }
    guard textLines > 0 else { return node.startLine }
    return (node.startLine + textLines..<window.lines.count).first {
      window.text(ofLine: $0).droppingLast(while: \.isWhitespace).last?.isAny(of: "=-") ?? false
    } ?? lastLine
  }

  private func readLines(of node: CMarkNode, into block: inout ParsedBlock, isFenced: Bool, end: Int) {
    let literal = node.literal
    let first = block.firstLine + (isFenced ? 1 : 0)
    var (line, start) = (first, 0)
    var new: [String] = []
    while start < literal.count {
      let lineEnd = literal.skipping(from: start) { $0 != .newline }
      if !window.isSafe(line: line) {
        new.append(String(bytes: UnsafeRawBufferPointer(rebasing: literal[start..<lineEnd])))
      }
      (line, start) = (line + 1, lineEnd + 1)
    }
    block.leaf = .lines(ParsedBlock.Lines(new: new, contentLines: first..<line, isFenced: isFenced))
    // The line after a fence's content closes it, and belongs to it unless it ended the container.
    block.lastLine = isFenced ? min(line, end) : line - 1
    if isFenced { block.isOpen = line > lastLine }
  }
}
