import Bytes
import CCmark

/// Between cmark's block pass and its inline pass, replaces the text of each leaf with its ``LeafText``.
struct LeafPass {
  let parser: Parser
  let window: Window
  let definitions: [DefinitionWatcher.Paragraph]
  /// Whether plain text may be added to the parse of the last leaf.
  private(set) var endsPlainly = true
  /// A leaf's node holds its position here, plus one, as its user data.
  private var texts: [ParsedBlock.Text] = []
  private var headingLineCounts: [NodePointer: Int] = [:]
  private var open: (leaf: NodePointer, ending: Ending)?

  init(parser: Parser, window: Window, definitions: [DefinitionWatcher.Paragraph]) {
    self.parser = parser
    self.window = window
    self.definitions = definitions
  }

  mutating func prepare(under root: CMarkNode, ending: Ending, isLineOpen: Bool, lastLine: [UInt8]) {
    if ending != .whole, let leaf = Self.openLeaf(of: root, isLineOpen: isLineOpen, lastLine: lastLine) {
      open = (leaf.pointer, ending)
    }
    prepare(childrenOf: root)
  }

  /// The leaf's text and inlines, once cmark has finished.
  mutating func take(textOf node: CMarkNode) -> ParsedBlock.Text {
    let position = Int(bitPattern: cmark_node_get_user_data(node.pointer))
    guard position > 0 else {
      // cmark has only now taken the definitions out of it, so it has to be parsed again.
      let written = written(in: node)
      let ending = open.flatMap { $0.leaf == node.pointer ? $0.ending : nil } ?? .whole
      return ParsedBlock.Text(
        written: written, source: parser.leafText(written, ending: ending), inlines: written.isEmpty ? [] : nil)
    }
    var text = ParsedBlock.Text()
    swap(&text, &texts[position - 1])
    if text.source?.exceededLimit == nil {
      text.inlines = parser.inlineReader.inlines(in: node)
    }
    return text
  }

  /// How many lines of text a setext heading has. An ATX heading has none.
  func underlinedLineCount(of heading: CMarkNode) -> Int {
    headingLineCounts[heading.pointer] ?? heading.content.count { $0 == .newline }
  }

  /// The leaf that the next bytes would go into.
  private static func openLeaf(of root: CMarkNode, isLineOpen: Bool, lastLine: [UInt8]) -> CMarkNode? {
    let block = root.lastBlock
    if block.type == CMARK_NODE_PARAGRAPH { return block }
    guard isLineOpen else { return nil }
    if block.type == CMARK_NODE_HEADING { return block }
    let end = lastLine.droppingLast(while: \.isSpaceOrTab).endIndex
    guard block.isTable, !lastLine.has("|", at: end - 1) || lastLine.has("\\|", at: end - 2) else { return nil }
    var cell = block.lastChild?.lastChild
    while let padding = cell, !padding.hasContent { cell = padding.previous }
    return cell
  }

  private mutating func prepare(childrenOf parent: CMarkNode) {
    var child = parent.firstChild
    while let node = child {
      child = node.next
      switch node.type {
      case CMARK_NODE_PARAGRAPH, CMARK_NODE_HEADING:
        // A paragraph that a table ends has no position; the table has the paragraph's.
        let line = node.startLine < 0 ? child?.startLine ?? 0 : node.startLine
        if !startsWithDefinition(line: line) { prepare(node, line: line) }
      case CMARK_NODE_CODE_BLOCK, CMARK_NODE_HTML_BLOCK: break
      default:
        if node.firstChild == nil, node.hasContent { prepare(node, line: nil) } else { prepare(childrenOf: node) }
      }
    }
  }

  private func startsWithDefinition(line: Int) -> Bool {
    !definitions.isEmpty && window.text(ofLine: line).holds("[")
      && definitions.contains { $0.firstLine == line }
  }

  private mutating func prepare(_ node: CMarkNode, line: Int?) {
    if node.type == CMARK_NODE_HEADING, node.content.last == .newline {
      headingLineCounts[node.pointer] = underlinedLineCount(of: node)
    }
    if let line, window.isSafe(line: line) { return node.setContent([]) }
    var written = written(in: node)
    let isEdited = written.count != node.content.droppingLast(while: \.isWhitespace).count
    let isResumed =
      line.map { $0 + 1 < window.lines.count && window.lines[$0 + 1].place.isRest } == true && written.count > 2
    if isResumed { written.remove(at: 2) }
    let text = parser.leafText(written, ending: open.flatMap { $0.leaf == node.pointer ? $0.ending : nil } ?? .whole)
    if open?.leaf == node.pointer { endsPlainly = text.endsPlainly && text.exceededLimit == nil }
    if text.exceededLimit != nil {
      node.setContent([])
    } else if isEdited || isResumed
      || !text.bytes.withUnsafeBufferPointer({ written.withUnsafeBufferPointer($0.hasSameBytes) })
    {
      // With its shield gone, the text could pass for a definition.
      node.setContent(
        parser.dialect.usesMarks && text.bytes.has("[", at: 0) ? Mark.shield.bytes + text.bytes : text.bytes)
    }
    texts.append(ParsedBlock.Text(written: written, source: text))
    cmark_node_set_user_data(node.pointer, UnsafeMutableRawPointer(bitPattern: texts.count))
  }

  private func written(in node: CMarkNode) -> [UInt8] {
    let content = UnsafeBufferPointer(rebasing: node.content.droppingLast(while: \.isWhitespace))
    return parser.dialect.usesMarks && Mark.occurs(in: content) ? Mark.removed(from: content) : Array(content)
  }
}
