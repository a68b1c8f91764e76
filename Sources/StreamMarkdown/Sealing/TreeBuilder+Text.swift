import MDBytes

extension TreeBuilder {
  /// Fills in a paragraph, heading or cell. Returns false if it held only definitions and shows nothing.
  mutating func readText(_ parsed: ParsedBlock, into fields: inout Block.Fields, lineOffset: Int) -> Bool {
    // Most leaves have no bracket, and so neither use nor give a definition.
    guard settled == nil, parsed.text.definitions == nil, !parsed.text.written.holds("]"),
      parsed.text.source?.exceededLimit == nil, let source = parsed.text.source
    else {
      return readLinkedText(parsed, into: &fields, lineOffset: lineOffset)
    }
    let spans = parsed.text.inlines ?? parser.inlines(of: source, definitions: [])
    if fields.isSealed {
      references.noteDepth(of: spans, in: source, limit: parser.limits.spanDepth)
      fields.content = .inlines(SharedList(sealed: spans))
    } else {
      parsed.text.inlines = spans
      fields.content = .inlines(SharedList(open: spans))
    }
    return true
  }

  /// The same for a leaf that may have to do with definitions, or with text that has settled.
  private mutating func readLinkedText(_ parsed: ParsedBlock, into fields: inout Block.Fields, lineOffset: Int) -> Bool
  {
    // The window is cut by what cmark saw, which must not include the definitions that are shown.
    var text = parsed.text
    let mayDefine = fields.isSealed && (text.definitions != nil || text.written.holds("]"))
    let shownDefinitions = mayDefine ? learnDefinitions(of: &text) : []
    guard let leafText = text.source else { return false }

    let earlier = settled.flatMap { $0.lineOffset == lineOffset && fields.kind != .cell ? $0 : nil }
    var segment = Segment(text: leafText, offset: fields.range.upperBound, continuesEarlier: earlier != nil)
    let new = segment.trimming(references.resolve(&segment, isFinal: fields.isSealed, parser: &parser))

    references.learn(shownDefinitions)
    fields.hasUnresolvedReference = !segment.openKeys.isEmpty || earlier?.hasUnresolvedReference == true
    if fields.isSealed, fields.hasUnresolvedReference {
      references.wait(
        References.Use(
          path: path, segments: (earlier.map { Array($0.segments) } ?? []) + [segment], size: fields.range.count))
    }

    var inlines = earlier?.inlines ?? SharedList()
    if fields.isSealed { inlines.sealed.append(contentsOf: new) } else { inlines.open = OpenElements(new) }
    fields.content = .inlines(inlines)
    return true
  }

  /// Returns the definitions that came too late for a use and so are shown. They are learned after their own text is
  /// parsed, so that their labels stay as written.
  private mutating func learnDefinitions(of text: inout ParsedBlock.Text) -> [LinkDefinition] {
    references.learn(visibleIn: text.written[...], parser: &parser)
    guard let paragraph = text.definitions else { return [] }
    let learned = LinkDefinition.all(in: paragraph, parser: &parser)
    guard references.mustShow(learned) else {
      references.learn(learned)
      return []
    }
    let lines = paragraph.droppingLast(while: \.isWhitespace)
    let whole = lines.suffix(text.written.count).elementsEqual(text.written) ? Array(lines) : paragraph + text.written
    text.source = parser.leafText(whole, ending: .whole)
    return learned
  }
}
