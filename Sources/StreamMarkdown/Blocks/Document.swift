import MDBytes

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
    /// What is not sealed, less any definitions at its start.
    let text: LeafText
    /// How many bytes the paragraph has in the window, if it starts with what may be a definition.
    let definitionsSize: Int?
    /// Its lines are the last ones of the window.
    let lineCount: Int
    let column: Int

    var size: Int { max(text.count, definitionsSize ?? 0) }
  }

  private(set) var blocks = SharedList<Block>()
  private(set) var openParagraph: OpenParagraph? { didSet { openSize = openParagraph?.size ?? 0 } }
  private(set) var openSize = 0
  private(set) var openFence: OpenFence?
  var window = Window()
  var leaves: LeafParser
  var lineRules: LineRules
  /// Only memory between passes: the line in hand, the path to the block in hand, and the next window.
  private var line = SourceLine()
  private var path: [Int] = []
  private var spareWindow = Window()
  /// How much cmark's block pass has read, and how often: measures of work that do not depend on a clock.
  private(set) var work = (byteCount: 0, passCount: 0)

  init(dialect: Dialect, references: References, limits: Limits) {
    leaves = LeafParser(grammar: InlineGrammar(dialect: dialect, limits: limits), references: references)
    lineRules = LineRules(dialect: dialect, limits: limits)
  }

  var exceededLimits: Set<Limits.Kind> { lineRules.exceeded.union(leaves.references.exceeded) }

  /// The safe prefix, but for a code block, in which that advances.
  var startOfOpenLeaf: Int {
    guard let leaf = blocks.openLeaf, case .code = leaf.kind else { return window.safePrefix }
    return leaf.range.lowerBound
  }

  /// Takes in complete lines.
  ///
  /// - Parameters:
  ///   - end: The source offset after those lines.
  ///   - finishing: How the text ends, if these are its last lines.
  mutating func commit(_ lines: Window, through end: Int, finishing: Ending? = nil, step: inout Step) {
    step.revision += 1
    if finishing == nil, addToOpenFence(lines, revision: step.revision) {
      window.safePrefix = end
      return
    }
    let parsed = BlockPass.run(
      on: &window, adding: lines, in: &line, rules: &lineRules, ending: finishing ?? .whole, isLast: finishing != nil)
    var committed = exchange(&blocks, with: SharedList())
    update(
      &committed, to: parsed, pass: finishing.map { .finish($0) } ?? .commit, shown: step.shown, revision: step.revision
    )
    blocks = committed
    openParagraph = nil
    openFence = nil
    window.safePrefix = lineRules.claim?.heldOffset ?? lineRules.heldHTMLOffset ?? end
    if finishing == nil { noteOpenLeaf(of: parsed) }
    WindowCut.shrink(&window, parsedAs: finishing == nil ? parsed : [], using: &spareWindow)
    if openParagraph == nil || leaves.settled?.lineOffset != window.safePrefix { leaves.settled = nil }
    step.revisedPaths += leaves.references.revise(&blocks, revision: step.revision, grammar: leaves.grammar)
  }

  /// The tree as it would be with the unfinished line, and the leaf that this is in if that holds only text.
  ///
  /// - Parameter lines: That line, or none.
  mutating func preview(adding lines: Window, shown: SharedList<Block>, revision: Int) -> (
    blocks: SharedList<Block>, openText: LeafText?
  ) {
    let lineCount = window.lines.count
    defer { window.removeLines(from: lineCount) }
    var rules = lineRules
    let ending = lines.lines.isEmpty ? .afterLine : lines.withText(ofLine: 0) { Ending(ofUnfinished: $0) }
    let parsed = BlockPass.run(on: &window, adding: lines, in: &line, rules: &rules, ending: ending, isLast: false)
    var blocks = blocks
    update(&blocks, to: parsed, pass: .preview(ending), shown: shown, revision: revision)
    var siblings = parsed
    while let last = siblings.last, !last.children.isEmpty { siblings = last.children }
    let leaf = siblings.last { $0.takesNextBytes }
    return (blocks, leaf?.definitions == nil ? leaf?.text : nil)
  }

  /// - Parameter keepsRevising: Whether a late definition still revises the blocks that use it.
  mutating func release(before index: Int, keepsRevising: Bool) {
    let end = min(index, blocks.sealedEndIndex)
    if keepsRevising { leaves.references.keep(blocks, before: end) } else { leaves.references.release(before: end) }
    blocks.release(before: end)
  }

  /// Returns false, having changed nothing, unless all the lines are plainly code.
  private mutating func addToOpenFence(_ lines: Window, revision: Int) -> Bool {
    guard let openFence, let last = lines.lines.last else { return false }
    var code: [CodeLine] = []
    for index in lines.lines.indices {
      guard !lines.lines[index].place.mayNeedRepair else { return false }
      guard let line = lines.withText(ofLine: index, openFence.code(in:)) else { return false }
      code.append(line)
    }
    blocks.growOpenLeaf(to: last.place.end, revision: revision) { for line in code { $0.lines.appendSealed(line) } }
    return true
  }

  private mutating func update(
    _ blocks: inout SharedList<Block>, to parsed: [ParsedBlock], pass: TreeBuilder.Pass, shown: SharedList<Block>,
    revision: Int
  ) {
    work.byteCount += window.bytes.count
    work.passCount += 1
    var builder = TreeBuilder(window: window, pass: pass, revision: revision, path: path.take())
    builder.update(&blocks, to: parsed, shown: shown, leaves: &leaves)
    path = builder.path
  }

  private mutating func noteOpenLeaf(of parsed: [ParsedBlock]) {
    var last = parsed.last
    while let block = last, block.isOpen {
      switch block.leaf {
      case .text:
        window.safePrefix = window.place(ofLine: block.firstLine).offset
        openParagraph = OpenParagraph(
          text: block.text ?? LeafText(), definitionsSize: block.definitions?.count,
          lineCount: window.lines.count - block.firstLine, column: block.column)
      case .formulas: window.safePrefix = window.place(ofLine: block.firstLine).offset
      case .lines(let lines) where lines.isFenced:
        openFence = OpenFence(opener: window.text(ofLine: block.firstLine), column: block.column, rules: lineRules)
      case .lines(let lines) where lines.contentLines.upperBound < window.lines.count:
        // Blank lines belong to indented code only if more code follows.
        window.safePrefix = window.place(ofLine: lines.contentLines.upperBound).offset
      case .lines, .table, .none: break
      }
      last = block.children.last
    }
  }
}
