import CCmark
import MDBytes

/// Copies the text of each paragraph, heading and cell out of cmark's tree, and makes it ready for the inline pass.
struct LeafReader {
  let parser: Parser
  /// A leaf that was read before, and is likely to come again as it was.
  let known: ParsedBlock.Text?
  /// The leaf that the next bytes would go into, and how it may go on.
  let open: (leaf: CMarkNode, ending: Ending)?
  private(set) var openText: OpenText?

  /// - Parameter isResumed: Whether the text's second line is the rest of its first, and so starts with a stand-in.
  mutating func text(of node: CMarkNode, isResumed: Bool = false) -> ParsedBlock.Text {
    let content = UnsafeBufferPointer(rebasing: node.content.droppingLast(while: \.isWhitespace))
    let ending = open.flatMap { $0.leaf.pointer == node.pointer ? $0.ending : nil } ?? .whole
    if ending == .whole, !isResumed, known?.written.withUnsafeBufferPointer(content.hasSameBytes) == true, let known {
      return known
    }
    var written = parser.dialect.usesMarks && Mark.occurs(in: content) ? Mark.removed(from: content) : Array(content)
    if isResumed, written.count > 2 { written.remove(at: 2) }
    let source = parser.leafText(written, ending: ending)
    if ending != .whole { openText = OpenText(written: written, endsPlainly: source.endsPlainly) }
    return ParsedBlock.Text(written: written, source: source)
  }

  /// - Parameter unfinishedLine: The window's last line, unless that had its line end.
  static func openLeaf(of root: CMarkNode, unfinishedLine: [UInt8]?) -> CMarkNode? {
    let block = root.lastBlock
    if block.type == CMARK_NODE_PARAGRAPH { return block }
    guard let line = unfinishedLine else { return nil }
    if block.type == CMARK_NODE_HEADING { return block }
    let end = line.droppingLast(while: \.isSpaceOrTab).endIndex
    guard block.isTable, !line.has("|", at: end - 1) || line.has("\\|", at: end - 2) else { return nil }
    var cell = block.lastChild?.lastChild
    while let padding = cell, !padding.hasContent { cell = padding.previous }
    return cell
  }
}
