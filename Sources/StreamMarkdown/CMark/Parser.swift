import Bytes
import CCmark

/// The way into cmark-gfm. It takes bytes and returns values; no cmark pointer leaves this folder.
struct Parser: Sendable {
  let dialect: Dialect
  /// How much has been handed to cmark: the measure of work that does not depend on a clock.
  private(set) var bytesParsed = 0

  init(dialect: Dialect) {
    self.dialect = dialect
  }

  /// Parses the window. `repair` may replace the text of the last leaf before its inlines are read.
  mutating func blocks(of window: Window, repair: SpanRepair? = nil) -> ParsedDocument {
    bytesParsed += window.bytes.count
    let session = CMarkSession(dialect: dialect)
    defer { withExtendedLifetime(session) {} }
    guard let root = session.root else { return ParsedDocument() }
    var watcher = DefinitionWatcher()
    var textColumns: [Int] = []
    textColumns.reserveCapacity(window.lines.count)
    for line in window.lines.indices {
      session.feed(window.terminatedText(ofLine: line))
      textColumns.append(session.textColumn ?? 0)
      watcher.observe(root.lastBlock, afterLine: line)
    }
    var endsPlainly = watcher.paragraphs.isEmpty
    if let repair, let leaf = lastTextLeaf(of: root), let repaired = repair.repair(Array(leaf.content)) {
      leaf.setContent(repaired.text)
      endsPlainly = endsPlainly && repaired.endsPlainly
    }
    session.finish()
    var reader = BlockReader(
      window: window, textColumns: textColumns, definitions: watcher.paragraphs[...],
      inlineReader: InlineReader(dialect: dialect))
    return ParsedDocument(
      blocks: reader.children(of: root, depth: 0), hasDefinitions: !watcher.paragraphs.isEmpty,
      endsPlainly: endsPlainly)
  }

  /// Parses each text as the content of a leaf. `definitions` is the content of a paragraph that comes before them.
  mutating func inlines(of texts: [[UInt8]], definitions: [UInt8]) -> [[Inline]] {
    bytesParsed += texts.reduce(definitions.count) { $0 + $1.count }
    let session = CMarkSession(dialect: dialect)
    defer { withExtendedLifetime(session) {} }
    // Headings carry the texts, since cmark would look for definitions in a paragraph.
    var leaves: [CMarkNode] = []
    for text in texts {
      session.feed(ArraySlice("#\n".utf8))
      guard let heading = session.root?.lastChild else { continue }
      heading.setContent(text)
      leaves.append(heading)
    }
    if !definitions.isEmpty {
      session.feed(ArraySlice("x\n".utf8))
      session.root?.lastChild?.setContent(definitions)
    }
    session.finish()
    return leaves.map { InlineReader(dialect: dialect).inlines(in: $0) }
  }

  private func lastTextLeaf(of root: CMarkNode) -> CMarkNode? {
    let block = root.lastBlock
    if block.type == CMARK_NODE_PARAGRAPH || block.type == CMARK_NODE_HEADING { return block }
    guard block.isTable else { return nil }
    var cell = block.lastChild?.lastChild
    while let padding = cell, padding.content.isEmpty { cell = padding.previous }
    return cell
  }
}
