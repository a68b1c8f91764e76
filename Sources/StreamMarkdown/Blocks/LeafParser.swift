import MDBytes

/// Gives each paragraph, heading and cell its inlines. It keeps what they need from outside the window.
struct LeafParser: Sendable {
  let grammar: InlineGrammar
  var references: References
  var settled: SettledText?
  /// How many bytes have been scanned: a measure of work that does not depend on a clock.
  private(set) var scannedCount = 0
  /// The parser of the leaf that was last open.
  private var open: InlineParser
  /// The last leaf that a preview has closed, if it needs no definition. A commit will soon ask for it again.
  private var closed: (text: LeafText, content: InlineContent)?
  /// Whether the sealed start of that leaf has a label with no definition.
  private var isOpenStartUnresolved = false

  init(grammar: InlineGrammar, references: References) {
    self.grammar = grammar
    self.references = references
    open = InlineParser(LeafText(), grammar: grammar)
  }

  /// Fills in a leaf. Returns false if it has nothing to show.
  ///
  /// - Parameter isResumed: Whether this is the paragraph whose start has settled.
  mutating func read(
    _ parsed: ParsedBlock, into fields: inout Block.Fields, at path: [Int], ending: Ending, isResumed: Bool
  ) -> Bool {
    var text = parsed.text
    let mayDefine = parsed.definitions != nil || text?.bytes.contains(anyOf: "]") == true
    let shownDefinitions =
      fields.isSealed && mayDefine ? learnDefinitions(of: parsed, text: &text, at: fields.range) : []
    guard let text else { return false }
    if isResumed, let settled { fields.text = settled.content }
    let isStartUnresolved = isResumed && settled?.hasUnresolvedReference == true
    if ending.isStreaming {
      if text.continues(open.text) {
        open.text = text
      } else {
        open = InlineParser(text, after: fields.text, grammar: grammar)
      }
      isOpenStartUnresolved = isStartUnresolved
      // A paragraph whose text all waits is not shown yet.
      return preview(ending: ending, into: &fields) || !fields.kind.isParagraph
    }
    if !isResumed, shownDefinitions.isEmpty, ending == .whole, let content = knownContent(of: text) {
      fields.text = content
      fields.hasUnresolvedReference = false
      closed = fields.isSealed ? nil : (text, content)
      if fields.isSealed { fields.text.seal() }
      return true
    }
    var segment = Segment(text: text, ending: ending, offset: fields.range.upperBound)
    scannedCount += text.count
    references.resolve(&segment, into: &fields.text, isFinal: fields.isSealed, grammar: grammar)
    if fields.isSealed { fields.text.seal() }
    fields.hasUnresolvedReference = isStartUnresolved || !segment.openKeys.isEmpty
    if !shownDefinitions.isEmpty { references.learn(shownDefinitions) }
    if fields.isSealed, fields.hasUnresolvedReference {
      let earlier = isResumed ? settled.map { Array($0.segments) } ?? [] : []
      references.wait(References.Use(path: path, segments: earlier + [segment], range: fields.range))
    }
    return true
  }

  /// Adds to the open leaf's text. Returns whether that only lengthens the plain text that its preview ends in.
  mutating func appendToOpenLeaf(_ bytes: Bytes) -> Bool {
    scannedCount += bytes.count
    return open.append(bytes)
  }

  /// Gives the open leaf its inlines so far. Returns whether it has any.
  mutating func preview(ending: Ending, into fields: inout Block.Fields) -> Bool {
    scannedCount += open.unreadCount
    let built = open.preview(ending: ending) { references.source(of: $0) }
    fields.text = built.content
    fields.hasUnresolvedReference = isOpenStartUnresolved || !built.openKeys.isEmpty
    return !built.content.inlines.isEmpty
  }

  /// Parses the start of the text that has left the window for the last time, as far as nothing in it is open.
  mutating func sealSettledText() {
    guard var text = settled.take() else { return }
    defer { settled = text }
    scannedCount += text.unsealed.count
    let point = text.unsealed.bytes.withBytes { SettlingPoint(in: $0, grammar: grammar) }
    if let limit = point.exceededLimit { references.exceeded.insert(limit) }
    guard point.index > 0 else { return }
    let head = text.unsealed[0..<point.index]
    var segment = Segment(text: head, ending: .whole, offset: head.sourceRange(of: 0..<head.count).upperBound)
    references.resolve(&segment, into: &text.content, isFinal: true, grammar: grammar)
    text.content.seal()
    if !segment.openKeys.isEmpty { text.hasUnresolvedReference = true }
    if !references.isRetroactive { segment.text.bytes = ByteBuffer() }
    text.segments.appendSealed(segment)
    text.unsealed = text.unsealed[point.index..<text.unsealed.count]
  }

  /// The inlines of a whole text that has been read while it grew. Nil if it has not, or if cmark has a say in them.
  private mutating func knownContent(of text: LeafText) -> InlineContent? {
    if let closed, text.isSame(as: closed.text) { return closed.content }
    guard open.text.count > 0, open.isSelfContained, text.isSame(as: open.text) else { return nil }
    scannedCount += open.unreadCount
    var parser = open
    parser.finish(ending: .whole) { _ in [] }
    return parser.isSelfContained ? parser.builder.content : nil
  }

  /// Returns the definitions that came too late for a use, and puts them back in the text to be shown.
  /// They are learned after that is parsed, so that their labels stay as written.
  private mutating func learnDefinitions(of parsed: ParsedBlock, text: inout LeafText?, at range: Range<Int>)
    -> [LinkDefinition]
  {
    let written = text?.bytes ?? ByteBuffer()
    if let text { references.learn(visibleIn: text, grammar: grammar) }
    guard let paragraph = parsed.definitions else { return [] }
    let learned = LinkDefinition.all(in: paragraph, grammar: grammar)
    guard references.mustShow(learned) else {
      references.learn(learned, areHidden: true)
      return []
    }
    let lines = paragraph.droppingLast { $0.isWhitespace }
    let holdsText = lines.suffix(written.count).elementsEqual(written)
    text = LeafText(at: range.lowerBound)
    text?.bytes.append(contentsOf: holdsText ? Array(lines) : paragraph + written)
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
  var unsealed = LeafText()

  /// The paragraph's unsealed text, given its text in the window.
  ///
  /// - Parameter endsInLine: Whether the window's second line is the rest of this one, and so starts with a stand-in.
  func joined(to rest: LeafText, endsInLine: Bool) -> LeafText {
    let start = rest.bytes.skipping(from: 0) { $0 != .newline } + (endsInLine ? 2 : 1)
    var text = unsealed
    if start < rest.count { text.append(start..<rest.count, of: rest) }
    let end = text.bytes.droppingLast { $0.isWhitespace }.endIndex
    text.bytes.removeAll(from: end)
    return text
  }
}
