import CCmark
import MDBytes

/// Copies the text of each paragraph, heading and cell out of cmark's tree, with its places in the source.
extension BlockReader {
  /// The leaf that the next bytes would go into.
  ///
  /// - Parameter unfinishedLine: The window's last line, unless that had its line end.
  static func openLeaf(of root: CMarkNode, unfinishedLine: ArraySlice<UInt8>?) -> CMarkNode? {
    let block = root.lastBlock
    if block.type == CMARK_NODE_PARAGRAPH { return block }
    guard let line = unfinishedLine else { return nil }
    if block.type == CMARK_NODE_HEADING { return block }
    let end = line.withoutEndSpace.endIndex
    guard block.isTable, !line.has("|", at: end - 1) || line.has("\\|", at: end - 2) else { return nil }
    var cell = block.lastChild?.lastChild
    while let padding = cell, !padding.hasContent { cell = padding.previous }
    return cell
  }

  /// - Parameter lastLine: The line on which the text ends. Each of its lines is the end of one in the source.
  func readLines(ofText node: CMarkNode, into block: ParsedBlock, lastLine: Int) {
    var text = text(of: node, into: block, at: 0)
    let bytes = text.bytes
    bytes.withBytes { bytes in
      var line = lastLine - bytes.count(of: .newline)
      var start = 0
      while start < bytes.count, line >= 0 {
        let end = bytes.find(.newline, from: start)
        // A rule may have made the line longer than its source.
        text.place(start, at: max(0, window.lines[line].place.end - bytes[start..<end].withoutEndSpace.count))
        start = end + 1
        line += 1
      }
    }
    block.text = text
  }

  /// - Parameter written: The text as it stands in the window, from `column` of the block's line.
  func readLine(ofText node: CMarkNode, into block: ParsedBlock, written: Slice<ByteBuffer>, column: Int) {
    let place = window.place(ofLine: block.firstLine)
    let start = place.offset(ofColumn: column)
    var text = text(of: node, into: block, at: start)
    // cmark drops the backslash before a pipe in a cell.
    if block.kind.isCell, written.contains(text: "\\|") {
      for (count, index) in written.indices.filter({ written.has("\\|", at: $0) }).enumerated() {
        let source = place.offset(ofColumn: column + index + 1 - written.startIndex)
        text.place(min(source - start - count - 1, text.count), at: source)
      }
    }
    block.text = text
  }

  private func text(of node: CMarkNode, into block: ParsedBlock, at start: Int) -> LeafText {
    block.leaf = .text
    block.takesNextBytes = node.pointer == openLeaf?.pointer
    let content = node.content.trimmingEnd { $0.isWhitespace }
    return LeafText(usesMarks ? Mark.removed(from: content) : ByteBuffer(content), at: start)
  }
}
