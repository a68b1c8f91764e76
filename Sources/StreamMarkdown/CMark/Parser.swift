import Bytes
import CCmark

/// The way into cmark-gfm. It takes bytes and returns values; no cmark pointer leaves this folder.
struct Parser: Sendable {
  let dialect: Dialect
  let limits: Limits
  /// How much has been handed to cmark: the measure of work that does not depend on a clock.
  private(set) var bytesParsed = 0

  init(dialect: Dialect, limits: Limits) {
    self.dialect = dialect
    self.limits = limits
  }

  var inlineReader: InlineReader { InlineReader(dialect: dialect, depthLimit: limits.spanDepth) }

  func leafText(_ written: [UInt8], ending: Ending) -> LeafText {
    LeafText(written, ending: ending, dialect: dialect, limits: limits)
  }

  /// Parses the window, and then `lines`, which join it as `rules` leave them.
  ///
  /// - Parameter ending: What may follow the last leaf.
  mutating func parse(_ window: inout Window, adding lines: Window, rules: inout LineRules, ending: Ending)
    -> ParsedDocument
  {
    var pass = BlockPass(dialect: dialect)
    defer { withExtendedLifetime(pass.session) {} }
    for line in window.lines.indices { pass.feed(line: line, of: window) }
    var line = SourceLine(text: [], place: Place(offset: 0, end: 0, followsBlankLine: false))
    for index in lines.lines.indices {
      line.text.replaceSubrange(0..., with: lines.text(ofLine: index))
      line.place = lines.place(ofLine: index)
      pass.add(&line, to: &window, rules: &rules, isWhole: !ending.isLineOpen)
    }
    if ending != .whole, let row = rules.missingDelimiterRow {
      window.append(row[...], at: window.place(ofLine: window.lines.count - 1))
      pass.feed(line: window.lines.count - 1, of: window)
    }
    bytesParsed += window.bytes.count
    guard let root = pass.session.root else { return ParsedDocument() }

    var reader = BlockReader(
      window: window, textColumns: pass.textColumns, definitions: pass.watcher.paragraphs[...],
      leaves: LeafPass(parser: self, window: window, definitions: pass.watcher.paragraphs))
    reader.leaves.prepare(under: root, ending: ending, isLineOpen: !lines.lines.isEmpty, lastLine: line.text)
    pass.session.finish()
    let hasDefinitions = !pass.watcher.paragraphs.isEmpty
    return ParsedDocument(
      blocks: reader.children(of: root), hasDefinitions: hasDefinitions,
      endsPlainly: reader.leaves.endsPlainly && !hasDefinitions)
  }

  /// Parses a leaf's text by itself. `definitions` is the content of a paragraph that comes before it.
  mutating func inlines(of text: LeafText, definitions: [UInt8]) -> [Inline] {
    guard text.exceededLimit == nil else { return text.literalInlines(dialect: dialect) }
    return inlines(of: [text.bytes], definitions: definitions).first ?? []
  }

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
      // Later releases of cmark let references add only as much as they were fed, or else 100,000 bytes.
      session.feed(ArraySlice(repeating: UInt8(ascii: "x"), count: definitions.count) + [.newline])
      session.root?.lastChild?.setContent(definitions)
    }
    session.finish()
    return leaves.map { inlineReader.inlines(in: $0) }
  }
}
