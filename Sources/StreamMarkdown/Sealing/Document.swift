/// The tree of the complete lines, and the window from which it carries on.
struct Document: Sendable {
  var window = Window()
  private(set) var blocks = SharedList<Block>()
  /// The last block, if the next line could still belong to it and it is no container.
  private(set) var openLeaf: OpenLeaf?
  var parser: Parser
  private(set) var references: References
  /// The size from which an open paragraph lets its first lines settle.
  var settlingSize = SettledLines.minimumSize

  enum OpenLeaf: Sendable {
    case paragraph(source: [UInt8])
    case fence(isNested: Bool)
  }

  init(dialect: Dialect, definitions: MarkdownStream.DefinitionScope) {
    parser = Parser(dialect: dialect)
    references = References(scope: definitions)
  }

  /// Takes in the lines that were added to the window, and returns the leaves that their definitions revised.
  ///
  /// - Parameters:
  ///   - end: The source offset after those lines.
  mutating func commit(
    through end: Int, pass: TreeBuilder.Pass, repair: SpanRepair?, shown: SharedList<Block>, revision: Int
  ) -> [[Int]] {
    let parsed = parser.blocks(of: window, repair: repair)
    let (tree, settledLines) = build(parsed, pass: pass, shown: shown, revision: revision)
    blocks = tree
    if pass == .finish {
      (window, openLeaf) = (Window(), nil)
      window.safePrefix = end
    } else {
      noteOpenLeaf(of: parsed.blocks, end: end)
      window = WindowCut.shrink(window, parsedAs: parsed.blocks, settledLines: settledLines)
    }
    return references.revise(&blocks, revision: revision, parser: &parser)
  }

  /// The tree as it would be with `line` added, and whether plain text may be added to its end.
  mutating func preview(
    adding line: ArraySlice<UInt8>, at place: Window.Place, repair: SpanRepair?, shown: SharedList<Block>, revision: Int
  ) -> (blocks: SharedList<Block>, endsPlainly: Bool) {
    if !line.isEmpty { window.append(line, at: place) }
    defer { if !line.isEmpty { window.removeLastLine() } }
    let parsed = parser.blocks(of: window, repair: repair)
    let tree = build(parsed, pass: .preview, shown: shown, revision: revision).tree
    return (tree, parsed.endsPlainly)
  }

  mutating func release(before index: Int) {
    blocks.release(before: index)
    references.release(before: blocks.startIndex)
  }

  private mutating func build(_ parsed: ParsedDocument, pass: TreeBuilder.Pass, shown: SharedList<Block>, revision: Int)
    -> (tree: SharedList<Block>, settledLines: Int)
  {
    var builder = TreeBuilder(
      window: window, pass: pass, revision: revision, windowHasDefinitions: parsed.hasDefinitions,
      settlingSize: settlingSize, parser: parser, references: references)
    // Leaves the builder the only reference to the tables, so that adding to them copies nothing.
    references = References(scope: references.scope)
    let tree = builder.children(parsed.blocks, after: blocks, shown: shown)
    (parser, references) = (builder.parser, builder.references)
    return (tree, builder.settledLines)
  }

  private mutating func noteOpenLeaf(of parsed: [ParsedBlock], end: Int) {
    (openLeaf, window.safePrefix) = (nil, end)
    var (last, depth) = (parsed.last, 0)
    while let block = last, block.isOpen {
      switch block.leaf {
      case .text(let text):
        openLeaf = .paragraph(source: text.source)
        window.safePrefix = window.place(ofLine: block.firstLine).offset
      case .lines(let lines) where lines.isFenced:
        openLeaf = .fence(isNested: depth > 0)
      case .lines(let lines) where lines.contentLines.upperBound < window.lines.count:
        // Blank lines belong to indented code only if more code follows.
        window.safePrefix = window.place(ofLine: lines.contentLines.upperBound).offset
      case .lines, .table, .none: break
      }
      (last, depth) = (block.children.last, depth + 1)
    }
  }
}
