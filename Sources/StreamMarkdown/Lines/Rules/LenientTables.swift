import MDBytes

extension LineRule {
  /// Mends the rows that cmark would not take as a table, or would take with cells lost.
  static let lenientTables = LineRule(name: .lenientTables, stage: .text, triggers: [.byte("|")]) { line, context in
    if context.dialect.hasGitHubExtensions, line.text.contains(anyOf: "|") { context.mendRow(&line) }
  }
}

extension LineRules {
  fileprivate mutating func mendRow(_ line: inout SourceLine) {
    moveIntoItem(&line)
    shieldVerbatimPipes(in: &line)
    guard continuesContainers, prefix.opened.isEmpty, !prefix.isIndented else { return }
    switch leaf {
    case .table(let table): joinSurplusCells(of: &line, columnCount: table.columnCount)
    case .paragraph(let header) where header.rowLikeCount == 1 && isCrossedDelimiter(line.text[prefix.first...]):
      line.text = line.text.map { $0 == "+" ? UInt8(ascii: "|") : $0 }
      fit(delimiterRow: &line, to: header.lastCellCount)
    case .paragraph(let header) where header.lastCellCount > 1 && TableRow.isDelimiter(line.text[prefix.first...]):
      fit(delimiterRow: &line, to: header.lastCellCount)
    default: break
    }
  }

  /// `|---+---|`, as Org mode has it.
  private func isCrossedDelimiter(_ row: ArraySlice<UInt8>) -> Bool {
    row.has("|", at: row.startIndex) && row.contains(text: "-+") && row.allSatisfy { $0.isAny(of: "|-+: ") }
  }

  /// A row under an item's line would be a lazy line of its paragraph, which cmark never makes a table of.
  private mutating func moveIntoItem(_ line: inout SourceLine) {
    guard !continuesContainers, line.text[prefix.first] == "|" else { return }
    let missing = containers[prefix.matchedCount...]
    guard missing.allSatisfy({ $0.kind != .quote }) else { return }
    switch leaf {
    case .paragraph, .table: line.indent(by: missing.reduce(0) { $0 + $1.width } - prefix.indent, at: prefix.first)
    default: return
    }
    readPrefix(of: line)
  }

  private func shieldVerbatimPipes(in line: inout SourceLine) {
    let text = line.text
    let start = prefix.textStart
    func enclosesPipes(_ span: VerbatimSpan) -> Bool {
      guard span.formula?.delimiter == .dollar else { return span.isClosed || !isLineWhole }
      // `$a | b$` is more often two cells than one formula.
      let looksLikeCells = text[span.range].contains(text: " | ") && !text[span.range].contains(anyOf: "\\{(")
      return span.isClosed && !looksLikeCells
    }
    let spans = VerbatimSpan.all(in: text, from: start, lineStart: start, findsMath: rules.contains(.math)) {
      !$0.isClosed && enclosesPipes($0)
    }
    // In code, cmark itself turns `\|` into a pipe. In TeX it is a symbol.
    let pipes = spans.filter(enclosesPipes).flatMap { span in
      span.range.filter { text[$0] == "|" && (span.formula != nil || text[$0 - 1] != "\\") }
    }
    line.replace(bytesAt: pipes, with: Mark.pipe.bytes)
  }

  private func joinSurplusCells(of line: inout SourceLine, columnCount: Int) {
    let end = line.text.droppingLast { $0 == "|" || $0.isSpaceOrTab }.endIndex
    let surplus = TableRow.separators(in: line.text, from: prefix.first).dropFirst(columnCount - 1).filter { $0 < end }
    line.replace(bytesAt: Array(surplus), with: Mark.pipe.bytes)
  }

  private func fit(delimiterRow line: inout SourceLine, to columnCount: Int) {
    guard columnCount <= limits.tableColumns else { return }
    let separators = TableRow.separators(in: line.text, from: prefix.first)
    if separators.count >= columnCount {
      line.replace(separators[columnCount - 1] + 1..<line.text.count, with: [])
    } else if separators.count + 1 < columnCount {
      let end = line.text.droppingLast { $0 == "|" || $0.isSpaceOrTab }.endIndex
      line.replace(end..<line.text.count, with: String(repeating: "|-", count: columnCount - separators.count - 1).utf8)
    }
  }
}
