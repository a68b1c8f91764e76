import Bytes
import CCmark

/// Between cmark's block pass and its inline pass, replaces the text of each leaf with its ``LeafText``.
struct LeafPass {
  private static let placeholder = [UInt8(ascii: "x")]

  let parser: Parser
  let window: Window
  let definitions: [DefinitionWatcher.Paragraph]
  /// The text of the leaf that the next bytes would go into.
  private(set) var openText: OpenText?
  private(set) var leavesSpansToCMark = false
  private let known: ParsedBlock.Text?

  /// A leaf's node holds its position here, plus one, as its user data.
  private var texts: [ParsedBlock.Text] = []
  private var headingLineCounts: [NodePointer: Int] = [:]
  private var open: (leaf: NodePointer, ending: Ending)?
  private var lastBlock: NodePointer?

  init(parser: Parser, window: Window, definitions: [DefinitionWatcher.Paragraph], known: ParsedBlock.Text?) {
    self.known = known
    self.parser = parser
    self.window = window
    self.definitions = definitions
  }

  /// - Parameter unfinishedLine: The window's last line, unless that had its line end.
  mutating func prepare(under root: CMarkNode, ending: Ending, unfinishedLine: [UInt8]?) {
    if ending != .whole, let leaf = Self.openLeaf(of: root, unfinishedLine: unfinishedLine) {
      open = (leaf.pointer, ending)
    }
    lastBlock = root.lastBlock.pointer
    texts.reserveCapacity(window.lines.count)
    prepare(childrenOf: root)
  }

  /// The leaf's text and inlines, once cmark has finished.
  mutating func take(textOf node: CMarkNode) -> ParsedBlock.Text {
    let position = Int(bitPattern: cmark_node_get_user_data(node.pointer))
    guard position > 0 else {
      // cmark has only now taken the definitions out of it, so it has to be parsed again.
      let written = written(in: node.content)
      return ParsedBlock.Text(
        written: written, source: parser.leafText(written, ending: ending(of: node)),
        inlines: written.isEmpty ? [] : nil)
    }
    var text = ParsedBlock.Text()
    swap(&text, &texts[position - 1])
    if text.inlines == nil, text.source?.exceededLimit == nil {
      text.inlines = parser.inlineReader.inlines(in: node)
    }
    return text
  }

  /// How many lines of text a setext heading has. An ATX heading has none.
  func underlinedLineCount(of heading: CMarkNode) -> Int {
    headingLineCounts[heading.pointer] ?? heading.content.count { $0 == .newline }
  }

  /// The leaf that the next bytes would go into.
  private static func openLeaf(of root: CMarkNode, unfinishedLine: [UInt8]?) -> CMarkNode? {
    let block = root.lastBlock
    if block.type == CMARK_NODE_PARAGRAPH { return block }
    guard let lastLine = unfinishedLine else { return nil }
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
    let content = UnsafeBufferPointer(rebasing: node.content.droppingLast(while: \.isWhitespace))
    let isResumed =
      line.map { $0 + 1 < window.lines.count && window.lines[$0 + 1].place.isRest } == true
    let text = read(content, ending: ending(of: node), isResumed: isResumed)
    if let source = text.source {
      if open?.leaf == node.pointer { openText = OpenText(written: text.written, endsPlainly: source.endsPlainly) }
      if text.inlines != nil || source.exceededLimit != nil {
        // cmark drops the last paragraph if it is empty, which is right only if all its text waits.
        node.setContent(node.pointer == lastBlock && !source.bytes.allSatisfy(\.isWhitespace) ? Self.placeholder : [])
      } else {
        leave(source.bytes, in: node, holding: content)
      }
    }
    texts.append(text)
    cmark_node_set_user_data(node.pointer, UnsafeMutableRawPointer(bitPattern: texts.count))
  }

  private func read(_ content: UnsafeBufferPointer<UInt8>, ending: Ending, isResumed: Bool) -> ParsedBlock.Text {
    if ending == .whole, !isResumed, let known, known.written.withUnsafeBufferPointer(content.hasSameBytes) {
      return known
    }
    var written = written(in: content)
    if isResumed, written.count > 2 { written.remove(at: 2) }
    let source = parser.leafText(written, ending: ending)
    return ParsedBlock.Text(written: written, source: source, inlines: parser.simpleInlines(of: source))
  }

  private mutating func leave(_ text: [UInt8], in node: CMarkNode, holding content: UnsafeBufferPointer<UInt8>) {
    leavesSpansToCMark = true
    guard !text.withUnsafeBufferPointer(content.hasSameBytes) else { return }
    // With its shield gone, the text could pass for a definition.
    node.setContent(parser.dialect.usesMarks && text.has("[", at: 0) ? Mark.shield.bytes + text : text)
  }

  private func ending(of node: CMarkNode) -> Ending {
    open.flatMap { $0.leaf == node.pointer ? $0.ending : nil } ?? .whole
  }

  private func written(in content: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    let content = UnsafeBufferPointer(rebasing: content.droppingLast(while: \.isWhitespace))
    return parser.dialect.usesMarks && Mark.occurs(in: content) ? Mark.removed(from: content) : Array(content)
  }
}
