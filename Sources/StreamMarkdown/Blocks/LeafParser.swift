import MDBytes

/// Gives each paragraph, heading and cell its inlines. It keeps what they need from outside the window.
struct LeafParser: Sendable {
  let grammar: InlineGrammar
  var references: References
  var settled: SettledText?
  /// How many bytes have been scanned: a measure of work that does not depend on a clock.
  private(set) var scannedCount = 0
  /// The parser of the leaf that was last open. Only previews come from it.
  private var open: InlineParser?
  /// What that leaf has sealed.
  private var openStart = (content: InlineContent(), hasUnresolvedReference: false)

  init(grammar: InlineGrammar, references: References) {
    self.grammar = grammar
    self.references = references
  }

  /// Fills in a leaf. Returns false if it has nothing to show.
  ///
  /// - Parameter isResumed: Whether this is the paragraph whose start has settled.
  mutating func read(
    _ parsed: ParsedBlock, into fields: inout Block.Fields, at path: [Int], ending: Ending, isResumed: Bool
  ) -> Bool {
    var text = parsed.text
    let shownDefinitions = fields.isSealed ? learnDefinitions(of: parsed, text: &text, at: fields.range) : []
    guard let text else { return false }
    let earlier = isResumed ? settled : nil
    if ending.isStreaming {
      if open.map({ text.continues($0.text) }) != true { open = InlineParser(text, grammar: grammar) }
      open?.text = text
      openStart = (earlier?.content ?? InlineContent(), earlier?.hasUnresolvedReference ?? false)
      let preview = preview(ending: ending)
      fields.content = .inlines(preview.content)
      fields.hasUnresolvedReference = preview.hasUnresolvedReference
      // A paragraph whose text all waits is not shown yet.
      return !preview.content.inlines.isEmpty || fields.kind != .paragraph
    }
    var segment = Segment(text: text, ending: ending, offset: fields.range.upperBound)
    var content = earlier?.content ?? InlineContent()
    scannedCount += text.count
    references.resolve(&segment, isFinal: fields.isSealed, grammar: grammar).append(
      to: &content, sealing: fields.isSealed)
    references.learn(shownDefinitions)
    fields.content = .inlines(content)
    fields.hasUnresolvedReference = !segment.openKeys.isEmpty || earlier?.hasUnresolvedReference == true
    if fields.isSealed, fields.hasUnresolvedReference {
      let segments = (earlier.map { Array($0.segments) } ?? []) + [segment]
      references.wait(References.Use(path: path, segments: segments, range: fields.range))
    }
    return true
  }

  /// The preview of the open leaf, with more bytes at its end.
  mutating func preview(adding bytes: Bytes? = nil, ending: Ending) -> (
    content: InlineContent, hasUnresolvedReference: Bool
  ) {
    if let bytes { open?.text.bytes += bytes }
    var preview = openStart
    scannedCount += open?.unreadCount ?? 0
    let built = open?.inlines(ending: ending) { references.source(of: $0) }
    if built?.openKeys.isEmpty == false { preview.hasUnresolvedReference = true }
    built?.append(to: &preview.content, sealing: false)
    return preview
  }

  /// Parses the start of the text that has left the window for the last time, as far as nothing in it is open.
  mutating func sealSettledText() {
    guard var text = settled.take() else { return }
    defer { settled = text }
    scannedCount += text.unsealed.count
    let point = text.unsealed.bytes.withUnsafeBufferPointer { SettlingPoint(in: $0, grammar: grammar) }
    if let limit = point.exceededLimit { references.exceeded.insert(limit) }
    guard point.index > 0 else { return }
    let head = text.unsealed[0..<point.index]
    var segment = Segment(text: head, ending: .whole, offset: head.sourceRange(of: 0..<head.count).upperBound)
    references.resolve(&segment, isFinal: true, grammar: grammar).append(to: &text.content, sealing: true)
    if !segment.openKeys.isEmpty { text.hasUnresolvedReference = true }
    if references.scope == .laterText { segment.text.bytes = [] }
    text.segments.appendSealed(segment)
    text.unsealed = text.unsealed[point.index..<text.unsealed.count]
  }

  /// Returns the definitions that came too late for a use, and puts them back in the text to be shown.
  /// They are learned after that is parsed, so that their labels stay as written.
  private mutating func learnDefinitions(of parsed: ParsedBlock, text: inout LeafText?, at range: Range<Int>)
    -> [LinkDefinition]
  {
    let written = text?.bytes ?? []
    references.learn(visibleIn: written[...], grammar: grammar)
    guard let paragraph = parsed.definitions else { return [] }
    let learned = LinkDefinition.all(in: paragraph, grammar: grammar)
    guard references.mustShow(learned) else {
      references.learn(learned, areHidden: true)
      return []
    }
    let lines = paragraph.droppingLast { $0.isWhitespace }
    let holdsText = lines.suffix(written.count).elementsEqual(written)
    text = LeafText(holdsText ? Array(lines) : paragraph + written, at: range.lowerBound)
    return learned
  }
}

/// The start of a long open paragraph, which has left the window. There, a line with one letter stands in for it.
struct SettledText: Sendable {
  /// The source offset of the paragraph's first line.
  let lineOffset: Int
  var content = InlineContent()
  var hasUnresolvedReference = false
  /// The text of `content`, to be parsed again if a definition comes late.
  var segments = SharedList<Segment>()
  /// The text after that, in which something is still open.
  var unsealed = LeafText([], at: 0)

  /// The paragraph's unsealed text, given its text in the window.
  ///
  /// - Parameter endsInLine: Whether the window's second line is the rest of this one, and so starts with a stand-in.
  func joined(to rest: LeafText, endsInLine: Bool) -> LeafText {
    let start = rest.bytes.skipping(from: 0) { $0 != .newline } + (endsInLine ? 2 : 1)
    var text = unsealed
    if start < rest.count { text.append(start..<rest.count, of: rest) }
    while text.bytes.last?.isWhitespace == true { text.bytes.removeLast() }
    return text
  }
}
