import MDBytes

/// Applies the limits and the dialect's rules to each line, once, before cmark first sees it.
///
/// It knows the open blocks from cmark, which reports after each line. What it does depends only on the lines so far.
struct LineRules: Sendable {
  enum Verdict { case keep, drop, endBlockFirst }

  enum Leaf: Sendable {
    case none
    case paragraph(Paragraph)
    /// With how many fences are open within it.
    case fence(Fence?, innerCount: Int)
    case html
    case table(Table)
  }

  struct Paragraph: Sendable {
    var lineCount = 0
    var failedTableCount = 0
    /// Of the last line, as a table's header. Zero if it has no pipe.
    var lastCellCount = 0
    /// How many lines at the end start with a pipe, within all the containers.
    var rowLikeCount = 0
    var endsInRest = false
    var formula: OpenFormula?
  }

  struct Table: Sendable {
    let columnCount: Int
    var padding = 0
  }

  let dialect: Dialect
  let limits: Limits
  var containers: [Container] = []
  var leaf = Leaf.none
  var exceeded: Set<Limits.Kind> = []
  /// Of the line in hand.
  var prefix = LinePrefix(of: [], in: [], depthLimit: 0)
  /// The formula that the line in hand leaves open.
  var openFormula: OpenFormula?
  private(set) var blankCount = 0
  /// False for the unfinished line of a preview.
  private(set) var isLineWhole = true
  private let inForce: [LineRule]

  init(dialect: Dialect, limits: Limits) {
    self.dialect = dialect
    self.limits = limits
    inForce = LineRule.all.filter { dialect.rules.contains($0.name) }
  }

  var rules: Dialect.Rules { dialect.rules }
  var continuesContainers: Bool { prefix.matchedCount == containers.count }

  var paragraph: Paragraph? {
    if case .paragraph(let paragraph) = leaf { paragraph } else { nil }
  }

  /// What a line starts with to be in all the open containers.
  var fullPrefix: [UInt8] {
    containers.flatMap { $0.kind == .quote ? Array("> ".utf8) : Array(repeating: .space, count: $0.width) }
  }

  mutating func prepare(_ line: inout SourceLine, isWhole: Bool) -> Verdict {
    openFormula = nil
    isLineWhole = isWhole
    if !containers.isEmpty { apply(.indent, to: &line) }
    readPrefix(of: line)
    switch leaf {
    case .fence where continuesContainers:
      apply(.code, to: &line)
      return .keep
    case .html where continuesContainers: return .keep
    default: break
    }
    guard prefix.first < line.text.count else { return blankCount < limits.blankLines ? .keep : dropBlankLine() }
    if prefix.isIndented, paragraph == nil { return .keep }
    if dialect.usesMarks, !prefix.opensIndentedCode { replaceMarks(in: &line) }
    if continueFormula(&line) { return .keep }
    limitDepth(of: &line)
    guard Fence(line.text[prefix.textStart...]) == nil, !prefix.opensIndentedCode else { return .keep }
    apply(.text, to: &line)
    return limitTable(at: &line)
  }

  mutating func apply(_ stage: LineRule.Stage, to line: inout SourceLine) {
    for rule in inForce where rule.stage == stage { rule.apply(&line, &self) }
  }

  /// Takes in what cmark made of the line.
  mutating func observe(_ line: SourceLine, outcome: LineOutcome) {
    let isBlank = prefix.first == line.text.count
    blankCount = isBlank ? blankCount + 1 : 0
    let keptCount = isBlank ? prefix.matchedCount : outcome.containerCount - outcome.newContainerCount
    while containers.count > keptCount { containers.removeLast() }
    if !isBlank, containers.last?.isEmpty == true { containers[containers.count - 1].isEmpty = false }
    for index in 0..<min(prefix.opened.count, outcome.newContainerCount) { containers.append(prefix.opened[index]) }
    let isContinued = !outcome.isLeafNew && containers.count == outcome.containerCount
    switch (outcome.leaf, leaf) {
    case (.paragraph, _) where !isBlank: leaf = .paragraph(paragraph(after: line, isNew: outcome.isLeafNew))
    case (.openFence, .fence) where isContinued, (.table, .table) where !isBlank && isContinued: break
    case (.openFence, _): leaf = .fence(Fence(line.text[prefix.textStart...]), innerCount: 0)
    case (.openHTML, _): leaf = .html
    case (.table(let columnCount), _) where !isBlank: leaf = .table(Table(columnCount: columnCount))
    default: leaf = .none
    }
  }

  mutating func readPrefix(of line: SourceLine) {
    prefix = LinePrefix(of: line.text, in: containers, depthLimit: limits.containerDepth)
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
