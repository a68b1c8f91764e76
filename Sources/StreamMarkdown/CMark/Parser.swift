import CCmark
import MDBytes

/// The way into cmark-gfm. It takes bytes and returns values; no cmark pointer leaves this folder.
struct Parser: Sendable {
  let dialect: Dialect
  let limits: Limits
  /// How much has been read, and how often: the measures of work that do not depend on a clock.
  private(set) var bytesParsed = 0
  private(set) var blockPassCount = 0
  /// Tests turn this off, to compare each path that goes around cmark with cmark.
  var takesShortcuts = true

  init(dialect: Dialect, limits: Limits) {
    self.dialect = dialect
    self.limits = limits
  }

  var inlineReader: InlineReader { InlineReader(dialect: dialect, depthLimit: limits.spanDepth) }

  func leafText(_ written: [UInt8], ending: Ending) -> LeafText {
    LeafText(written, ending: ending, dialect: dialect, limits: limits)
  }

  /// Finds the blocks of the window, and then of `lines`, which join it as `rules` leave them.
  ///
  /// - Parameters:
  ///   - ending: What may follow the last leaf.
  ///   - known: A leaf that was read before, and is likely to come again as it was.
  mutating func parse(
    _ window: inout Window, adding lines: Window, rules: inout LineRules, ending: Ending, known: ParsedBlock.Text?
  ) -> ParsedDocument {
    CMarkSession.run(dialect: dialect) { session in
      var pass = BlockPass(
        session: session, lineCount: window.lines.count + lines.lines.count, takesShortcuts: takesShortcuts)
      let lastLine = pass.run(on: &window, adding: lines, rules: &rules, ending: ending)
      bytesParsed += window.bytes.count
      blockPassCount += 1
      guard let root = session.root else { return ParsedDocument() }
      let leaf = ending == .whole ? nil : LeafReader.openLeaf(of: root, unfinishedLine: lastLine)
      session.finishBlocks()
      var reader = BlockReader(
        window: window, textColumns: pass.textColumns, definitions: pass.watcher.paragraphs[...],
        leaves: LeafReader(parser: self, known: known, open: leaf.map { ($0, ending) }), sparedCode: pass.sparedCode)
      let blocks = reader.children(of: root)
      return ParsedDocument(blocks: blocks, openText: pass.watcher.paragraphs.isEmpty ? reader.leaves.openText : nil)
    }
  }

  /// Finds the spans of a leaf. `definitions` is the content of a paragraph that comes before it.
  mutating func inlines(of text: LeafText, definitions: [UInt8]) -> [Inline] {
    guard text.exceededLimit == nil else { return text.literalInlines(dialect: dialect) }
    guard takesShortcuts, definitions.isEmpty, let simple = SimpleSpans.inlines(in: text.bytes, reader: inlineReader)
    else {
      return inlines(of: [text.bytes], definitions: definitions).first ?? []
    }
    bytesParsed += text.bytes.count
    return simple
  }

  mutating func inlines(of texts: [[UInt8]], definitions: [UInt8]) -> [[Inline]] {
    bytesParsed += texts.reduce(definitions.count) { $0 + $1.count }
    return CMarkSession.run(dialect: dialect) { session in
      // Headings carry the texts, since cmark would look for definitions in a paragraph.
      var leaves: [CMarkNode] = []
      for text in texts {
        "#\n".withBytes(session.feed)
        guard let heading = session.root?.lastChild else { continue }
        heading.setContent(text)
        leaves.append(heading)
      }
      if !definitions.isEmpty {
        // Later releases of cmark let references add only as much as they were fed, or else 100,000 bytes.
        ("x".repeated(definitions.count) + "\n").withBytes(session.feed)
        session.root?.lastChild?.setContent(definitions)
      }
      session.finishWithSpans()
      return leaves.map { inlineReader.inlines(in: $0) }
    }
  }
}
