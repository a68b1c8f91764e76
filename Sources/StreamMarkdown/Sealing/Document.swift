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
    /// As written, less any definitions at its start.
    var text: [UInt8]
    var hasDefinitions: Bool
    /// Its lines are the last ones of the window.
    var lineCount: Int
    var column: Int
    var size: Int
  }

  var window = Window()
  private(set) var blocks = SharedList<Block>()
  private(set) var openParagraph: OpenParagraph?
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
    let parsed = parser.parse(&window, adding: lines, rules: &lineRules, ending: finishing ?? .whole)
    blocks = build(parsed, pass: finishing == nil ? .commit : .finish, shown: step.shown, revision: step.revision)
    if finishing == nil {
      noteOpenLeaf(of: parsed.blocks, end: end)
      window = WindowCut.shrink(window, parsedAs: parsed.blocks)
    } else {
      (window, openParagraph) = (Window(), nil)
      window.safePrefix = end
    }
    if let text = settled, text.lineOffset != window.safePrefix || openParagraph == nil { settled = nil }
    step.revisedPaths += references.revise(&blocks, revision: step.revision, parser: &parser)
    if !lineRules.exceeded.isEmpty { exceededLimits.formUnion(lineRules.exceeded) }
    if !references.exceeded.isEmpty { exceededLimits.formUnion(references.exceeded) }
  }

  /// Whether the complete lines should look different while more may follow.
  var needsPreview: Bool {
    guard let text = openParagraph?.text else { return false }
    return lineRules.missingDelimiterRow != nil
      || parser.leafText(text, ending: .afterLine).bytes != parser.leafText(text, ending: .whole).bytes
  }

  /// The tree as it would be with the unfinished line, and whether plain text may be added to its end.
  mutating func preview(adding line: SourceLine?, ending: Ending, shown: SharedList<Block>, revision: Int) -> (
    blocks: SharedList<Block>, endsPlainly: Bool
  ) {
    let lineCount = window.lines.count
    defer { window.removeLines(from: lineCount) }
    var (lines, rules) = (Window(), lineRules)
    if let line { lines.append(line.text[...], at: line.place) }
    let parsed = parser.parse(&window, adding: lines, rules: &rules, ending: ending)
    return (build(parsed, pass: .preview, shown: shown, revision: revision), parsed.endsPlainly)
  }

  mutating func release(before index: Int) {
    blocks.release(before: index)
    references.release(before: blocks.startIndex)
  }

  private mutating func build(_ parsed: ParsedDocument, pass: TreeBuilder.Pass, shown: SharedList<Block>, revision: Int)
    -> SharedList<Block>
  {
    var builder = TreeBuilder(
      window: window, pass: pass, revision: revision, windowHasDefinitions: parsed.hasDefinitions, settled: settled,
      parser: parser, references: references)
    // Leaves the builder the only reference to the tables, so that adding to them copies nothing.
    references = References(scope: references.scope, expansionLimit: 0)
    let tree = builder.children(parsed.blocks, after: blocks, shown: shown)
    (parser, references) = (builder.parser, builder.references)
    return tree
  }

  private mutating func noteOpenLeaf(of parsed: [ParsedBlock], end: Int) {
    (openParagraph, window.safePrefix) = (nil, end)
    var last = parsed.last
    while let block = last, block.isOpen {
      switch block.leaf {
      case .text:
        let text = block.text
        window.safePrefix = window.place(ofLine: block.firstLine).offset
        openParagraph = OpenParagraph(
          text: text.written, hasDefinitions: text.definitions != nil, lineCount: window.lines.count - block.firstLine,
          column: block.column, size: max(text.written.count, text.definitions?.count ?? 0))
      case .lines(let lines) where !lines.isFenced && lines.contentLines.upperBound < window.lines.count:
        // Blank lines belong to indented code only if more code follows.
        window.safePrefix = window.place(ofLine: lines.contentLines.upperBound).offset
      case .lines, .table, .none: break
      }
      last = block.children.last
    }
  }
}
