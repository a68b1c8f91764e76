import MDBytes

/// Applies the limits and the dialect's rules to each line, once, before cmark first sees it.
///
/// It knows the open blocks from cmark, which reports after each line. What it does depends only on the lines so far.
struct LineRules: Sendable {
  /// What cmark is given.
  enum Verdict {
    case keep, drop, endBlockFirst
    /// Each of these passes the rules in its turn.
    case replace([SourceLine])
  }

  enum Leaf: Sendable {
    case none
    case paragraph(Paragraph)
    case fence(CodeBlock)
    case indentedCode
    case html
    case table(Table)
  }

  struct CodeBlock: Sendable {
    let fence: Fence?
    /// Where its fence starts.
    let column: Int
    /// Whether its fence stands on the line of an item's marker.
    let followsMarker: Bool
    /// Whether tabs indent its fence, and so its lines too.
    let isTabbed: Bool
    var hasContent = false
    /// Whether it has no label, and its first line is a heading.
    var looksLikeMarkdown = false
    /// Whether its lines have stopped having their item's indent.
    var hasLostIndent = false
    /// How many fences are open within it.
    var innerCount = 0
    /// The indent that all its lines lack.
    var missingIndent: Int?
    var string = PythonString()

    fileprivate func starting(with line: ArraySlice<UInt8>) -> CodeBlock {
      var block = self
      block.hasContent = true
      block.looksLikeMarkdown = fence?.hasInfo == false && line.has("# ", at: line.startIndex)
      return block
    }
  }

  struct Paragraph: Sendable {
    var lineCount = 0
    var failedTableCount = 0
    /// Of the last line, as a table's header. Zero if it has no pipe.
    var lastCellCount = 0
    /// How many lines at the end start with a pipe, within all the containers.
    var rowLikeCount = 0
    var endsInRest = false
    var endsInSentence = false
    var formula: OpenFormula?
  }

  struct Table: Sendable {
    let columnCount: Int
    /// Whether its delimiter row starts and ends with a pipe.
    let isFramed: Bool
    var padding = 0
    /// The column of the cell that the last row has left open.
    var openColumn: Int?
  }

  var grammar: LineGrammar
  var containers: [Container] = []
  var leaf = Leaf.none
  var exceeded: Set<Limits.Kind> = []
  /// Of the line in hand.
  var prefix = LinePrefix()
  /// The formula that the line in hand leaves open.
  var openFormula: OpenFormula?
  /// A rule sets this to decide the line in hand, which no later rule then sees.
  var verdict: Verdict?
  /// What the rules remember from line to line.
  var memory = LineMemory()
  var claim: Claim?
  private(set) var blankCount = 0
  /// The end of the last line that cmark was given.
  private(set) var lastEnd = 0
  /// The same for the last one that was not blank.
  private(set) var lastTextEnd = 0
  /// False for the unfinished line of a preview.
  private(set) var isLineWhole = true

  init(dialect: Dialect, limits: Limits) {
    grammar = LineGrammar(dialect: dialect, limits: limits)
  }

  var dialect: Dialect { _read { yield grammar.dialect } }
  var limits: Limits { _read { yield grammar.limits } }
  var rules: Dialect.Rules { dialect.rules }
  var continuesContainers: Bool { prefix.matchedCount == containers.count }

  /// Whether the last line with any text was a long rule.
  var followsRule: Bool { memory.ruleEnd == lastTextEnd }

  var paragraph: Paragraph? {
    if case .paragraph(let paragraph) = leaf { paragraph } else { nil }
  }

  var codeBlock: CodeBlock? {
    get { if case .fence(let block) = leaf { block } else { nil } }
    set { if let newValue { leaf = .fence(newValue) } }
  }

  /// Whether the line in hand belongs to a fenced code block, an HTML block or a formula.
  var isVerbatim: Bool {
    switch leaf {
    case .fence, .html: continuesContainers
    case .paragraph(let paragraph): paragraph.formula != nil
    default: false
    }
  }

  /// What a line starts with to be in all the open containers.
  var fullPrefix: [UInt8] { Self.prefix(of: containers[...]) }

  /// The same for those that the line in hand continues.
  var matchedPrefix: [UInt8] { Self.prefix(of: containers[..<prefix.matchedCount]) }

  /// A line that ends the open paragraph or table.
  var blankLine: SourceLine { SourceLine(text: matchedPrefix, place: Place(offset: lastEnd, end: lastEnd)) }

  static func prefix(of containers: ArraySlice<Container>) -> [UInt8] {
    containers.flatMap { $0.kind == .quote ? Array("> ".utf8) : Array(repeating: .space, count: $0.width) }
  }

  mutating func prepare(_ line: inout SourceLine, isWhole: Bool) -> Verdict {
    openFormula = nil
    isLineWhole = isWhole
    if !containers.isEmpty, line.replacementCount == 0 { apply(.indent, to: &line, situated: situatedRules) }
    readPrefix(of: line)
    guard line.standing != .claimed else { return .keep }
    if claim != nil, let verdict = offerToClaim(line) { return verdict }
    let situated = situatedRules
    if let verdict = decide(.any, on: &line, situated: situated) { return verdict }
    switch leaf {
    case .fence where continuesContainers: return decide(.code, on: &line, situated: situated) ?? .keep
    case .html where continuesContainers: return .keep
    default: break
    }
    guard prefix.first < line.text.count else { return blankCount < limits.blankLines ? .keep : dropBlankLine() }
    if prefix.isIndented, paragraph == nil { return .keep }
    if !isVerbatim, !prefix.opensIndentedCode, let verdict = decide(.written, on: &line, situated: situated) {
      return verdict
    }
    if dialect.usesMarks, !prefix.opensIndentedCode { replaceMarks(in: &line) }
    if continueFormula(&line) { return .keep }
    limitDepth(of: &line)
    guard Fence(in: line.text, at: prefix.textStart) == nil, !prefix.opensIndentedCode else { return .keep }
    apply(.text, to: &line, situated: situated)
    return limitTable(at: &line)
  }

  /// Applies the rules of a stage at which lines may be replaced.
  @inline(__always) private mutating func decide(
    _ stage: LineRule.Stage, on line: inout SourceLine, situated: LineGrammar.RuleSet
  ) -> Verdict? {
    guard line.replacementCount < SourceLine.replacementLimit else { return nil }
    apply(stage, to: &line, situated: situated)
    return verdict.take()
  }

  /// Takes in what cmark made of the line.
  mutating func observe(_ line: SourceLine, outcome: LineOutcome) {
    let isBlank = prefix.first == line.text.count
    blankCount = isBlank ? blankCount + 1 : 0
    let keptCount = isBlank ? prefix.matchedCount : outcome.containerCount - outcome.newContainerCount
    while containers.count > keptCount { containers.removeLast() }
    if !isBlank, containers.last?.isEmpty == true { containers[containers.count - 1].isEmpty = false }
    for index in 0..<min(prefix.opened.count, outcome.newContainerCount) { containers.append(prefix.opened[index]) }
    if line.surplusIndent > 0, keptCount < containers.count { containers[keptCount].surplusIndent = line.surplusIndent }
    lastEnd = line.place.end
    if !isBlank { lastTextEnd = lastEnd }
    observeLeaf(of: line, outcome: outcome, isBlank: isBlank)
  }

  private mutating func observeLeaf(of line: SourceLine, outcome: LineOutcome, isBlank: Bool) {
    let isContinued = !outcome.isLeafNew && containers.count == outcome.containerCount
    switch (outcome.leaf, leaf) {
    case (.paragraph, _) where !isBlank: leaf = .paragraph(paragraph(after: line, isNew: outcome.isLeafNew))
    case (.openFence, .fence(let block)) where isContinued:
      guard !isBlank, !block.hasContent else { break }
      codeBlock = block.starting(with: line.text[prefix.first...])
    case (.table, .table) where !isBlank && isContinued: break
    case (.openFence, _):
      let column = LinePrefix.column(after: line.text[..<prefix.textStart])
      let fence = Fence(in: line.text, at: prefix.textStart)
      leaf = .fence(
        CodeBlock(
          fence: fence, column: column, followsMarker: !prefix.opened.isEmpty,
          isTabbed: line.text[..<prefix.textStart].contains(.tab)))
    case (.indentedCode, _): leaf = .indentedCode
    case (.openHTML, _): leaf = .html
    case (.table(let columnCount), _) where !isBlank:
      leaf = .table(Table(columnCount: columnCount, isFramed: TableRow.isFramed(line.text[prefix.first...])))
    default: leaf = .none
    }
  }

  mutating func readPrefix(of line: SourceLine) {
    prefix.read(line.text, in: containers[...], depthLimit: limits.containerDepth)
  }

  private mutating func limitTable(at line: inout SourceLine) -> Verdict {
    guard dialect.hasGitHubExtensions, continuesContainers, prefix.opened.isEmpty else { return .keep }
    switch leaf {
    case .paragraph(var paragraph) where TableRow.isDelimiter(line.text[prefix.first...]):
      limitTableStart(
        &line, under: &paragraph, columnCount: TableRow.separators(in: line.text, from: prefix.first).count + 1)
      leaf = .paragraph(paragraph)
    case .table(var table):
      guard limitRow(&line, of: &table) else { return .endBlockFirst }
      leaf = .table(table)
    default: break
    }
    return .keep
  }

  private func paragraph(after line: SourceLine, isNew: Bool) -> Paragraph {
    var next = isNew ? Paragraph() : paragraph ?? Paragraph()
    let start = isNew ? prefix.textStart : prefix.first
    let hasPipe = line.text.contains(anyOf: "|")
    next.lineCount += 1
    next.lastCellCount = hasPipe ? TableRow.separators(in: line.text, from: start).count + 1 : 0
    next.rowLikeCount = line.text.has("|", at: start) && (isNew || continuesContainers) ? next.rowLikeCount + 1 : 0
    next.endsInRest = line.place.isRest
    next.endsInSentence = next.lineCount == 1 && Prose.isSentence(line.text[start...])
    next.formula = openFormula
    return next
  }

  private mutating func dropBlankLine() -> Verdict {
    exceeded.insert(.blankLines)
    return .drop
  }

  private func replaceMarks(in line: inout SourceLine) {
    var start = 0
    while let (_, index) = line.text.withUnsafeBufferPointer({ Mark.first(in: $0, from: start) }) {
      line.text.replaceSubrange(index..<index + Mark.size, with: "\u{FFFD}".utf8)
      start = index + Mark.size
    }
  }
}
