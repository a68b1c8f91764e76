/// The tree of the complete lines, and the window from which it carries on.
struct Document: Sendable {
  /// What the commits of one update share.
  struct Step {
    /// The blocks that the caller saw last.
    let shown: SharedList<Block>
    /// Each commit makes a new one.
    var revision: Int
    /// The leaves that late definitions changed.
    var revisedPaths: [[Int]] = []
  }

  struct OpenParagraph: Sendable {
    var parsed: ParsedBlock.Text
    /// Its lines are the last ones of the window.
    var lineCount: Int
    var column: Int

    /// As written, less any definitions at its start.
    var text: [UInt8] { parsed.written }
    var hasDefinitions: Bool { parsed.definitions != nil }
    var size: Int { max(parsed.written.count, parsed.definitions?.count ?? 0) }
  }

  var window = Window()
  var blocks = SharedList<Block>()
  private(set) var openParagraph: OpenParagraph? { didSet { openSize = openParagraph?.size ?? 0 } }
  private(set) var openSize = 0
  private(set) var openFence: OpenFence?
  var settled: SettledText?
  var parser: Parser
  var lineRules: LineRules
  var references: References
  var exceededLimits: Set<Limits.Kind> = []
  /// Tests make this small, so that short paragraphs take the path of long ones.
  var checkpointInterval = SettledText.checkpointInterval

  init(dialect: Dialect, definitions: MarkdownStream.DefinitionScope, limits: Limits) {
    parser = Parser(dialect: dialect, limits: limits)
    lineRules = LineRules(dialect: dialect, limits: limits)
    references = References(scope: definitions, expansionLimit: limits.definitionExpansion)
  }

  var limits: Limits { parser.limits }

  /// Takes in complete lines.
  ///
  /// - Parameters:
  ///   - end: The source offset after those lines.
  ///   - finishing: How the text ends, if these are its last lines.
  mutating func commit(_ lines: Window, through end: Int, finishing: Ending? = nil, step: inout Step) {
    step.revision += 1
    if finishing == nil, commit(code: lines, through: end, revision: step.revision) { return }
    let parsed = parser.parse(&window, adding: lines, rules: &lineRules, ending: finishing ?? .whole, known: knownText)
    blocks = build(parsed, pass: finishing == nil ? .commit : .finish, shown: step.shown, revision: step.revision)
    if finishing == nil {
      noteOpenLeaf(of: parsed.blocks, end: end)
      window = WindowCut.shrink(window, parsedAs: parsed.blocks)
    } else {
      (window, openParagraph, openFence) = (Window(), nil, nil)
      window.safePrefix = end
    }
    if let text = settled, text.lineOffset != window.safePrefix || openParagraph == nil { settled = nil }
    step.revisedPaths += references.revise(&blocks, revision: step.revision, parser: &parser)
    if !lineRules.exceeded.isEmpty { exceededLimits.formUnion(lineRules.exceeded) }
    if !references.exceeded.isEmpty { exceededLimits.formUnion(references.exceeded) }
  }

  /// Whether the complete lines should look different while more may follow.
  var needsPreview: Bool {
    guard let text = openParagraph?.parsed.written else { return false }
    if lineRules.missingDelimiterRow != nil { return true }
    return parser.leafText(text, ending: .afterLine).bytes != openParagraph?.parsed.source?.bytes ?? []
  }

  /// The tree as it would be with the unfinished line, and the text of the leaf that this is in.
  mutating func preview(adding line: SourceLine?, ending: Ending, shown: SharedList<Block>, revision: Int) -> (
    blocks: SharedList<Block>, openText: OpenText?
  ) {
    if let line, let blocks = blocks(addingCode: line, revision: revision) { return (blocks, nil) }
    let lineCount = window.lines.count
    defer { window.removeLines(from: lineCount) }
    var (lines, rules) = (Window(), lineRules)
    if let line { lines.append(line.text[...], at: line.place) }
    let parsed = parser.parse(&window, adding: lines, rules: &rules, ending: ending, known: knownText)
    return (build(parsed, pass: .preview, shown: shown, revision: revision), parsed.openText)
  }

  /// The preview of the open leaf alone, if its text is now `text`.
  mutating func spans(of leaf: Block, text: [UInt8], end: Int, ending: Ending) -> (
    inlines: [Inline], hasUnresolvedReference: Bool, endsPlainly: Bool
  ) {
    let isResumed = settled?.lineOffset == leaf.id.line && leaf.kind != .cell
    var segment = Segment(text: parser.leafText(text, ending: ending), offset: end, continuesEarlier: isResumed)
    let inlines = segment.trimming(references.resolve(&segment, isFinal: false, parser: &parser))
    let isUnresolved = !segment.openKeys.isEmpty || (isResumed && settled?.hasUnresolvedReference == true)
    return (inlines, isUnresolved, segment.text.endsPlainly)
  }

  mutating func release(before index: Int) {
    blocks.release(before: index)
    references.release(before: blocks.startIndex)
  }

  /// The open paragraph, which most parses find unchanged.
  private var knownText: ParsedBlock.Text? {
    parser.takesShortcuts && openParagraph?.hasDefinitions == false ? openParagraph?.parsed : nil
  }

  private mutating func build(_ parsed: ParsedDocument, pass: TreeBuilder.Pass, shown: SharedList<Block>, revision: Int)
    -> SharedList<Block>
  {
    var builder = TreeBuilder(
      window: window, pass: pass, revision: revision, settled: settled,
      parser: parser, references: references)
    // Leaves the builder the only reference to the tables, so that adding to them copies nothing.
    references = References(scope: references.scope, expansionLimit: 0)
    let tree = builder.children(parsed.blocks, after: blocks, shown: shown)
    (parser, references) = (builder.parser, builder.references)
    return tree
  }

  private mutating func noteOpenLeaf(of parsed: [ParsedBlock], end: Int) {
    (openParagraph, openFence, window.safePrefix) = (nil, nil, end)
    var last = parsed.last
    while let block = last, block.isOpen {
      switch block.leaf {
      case .text:
        window.safePrefix = window.place(ofLine: block.firstLine).offset
        openParagraph = OpenParagraph(
          parsed: block.text, lineCount: window.lines.count - block.firstLine, column: block.column)
      case .lines(let lines) where !lines.isFenced && lines.contentLines.upperBound < window.lines.count:
        // Blank lines belong to indented code only if more code follows.
        window.safePrefix = window.place(ofLine: lines.contentLines.upperBound).offset
      case .lines(let lines) where lines.isFenced && parser.takesShortcuts:
        openFence = OpenFence(opener: window.text(ofLine: block.firstLine), column: block.column, rules: lineRules)
      case .lines, .table, .none: break
      }
      last = block.children.last
    }
  }
}
