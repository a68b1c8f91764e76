import MDBytes

/// Guards against the lines on which cmark's block pass takes quadratic time or memory. They hold in every dialect.
extension LineRules {
  mutating func limitDepth(of line: inout SourceLine) {
    let room = limits.containerDepth - prefix.matchedCount
    guard prefix.opened.count > room else { return }
    line.insert("\\".utf8, at: line.text.skipping(from: prefix.opened[max(0, room)].markerIndex) { $0.isDigit })
    exceeded.insert(.containerDepth)
    readPrefix(of: line)
  }

  /// Keeps a delimiter row from making cmark try a table.
  mutating func limitTableStart(_ line: inout SourceLine, under paragraph: inout Paragraph, columnCount: Int) {
    paragraph.failedTableCount += 1
    let isTooWide = max(columnCount, paragraph.lastCellCount) > limits.tableColumns
    guard isTooWide || paragraph.failedTableCount > limits.failedTables || paragraph.endsInRest else { return }
    line.insert("\\".utf8, at: line.text.skipping(from: prefix.first) { $0 != "-" })
    exceeded.insert(isTooWide ? .tableColumns : .failedTables)
  }

  /// Returns false if the table has to end before this row.
  mutating func limitRow(_ line: inout SourceLine, of table: inout Table) -> Bool {
    let pipes = TableRow.separators(in: line.text, from: prefix.first)
    // cmark drops the surplus cells anyway, but reads them in quadratic time.
    if pipes.count > limits.tableColumns * 2 {
      line.replace(pipes[limits.tableColumns * 2]..<line.text.count, with: [])
    }
    table.padding += max(0, table.columnCount - pipes.count - 1) - line.text.count
    guard table.padding > limits.tablePadding else { return true }
    exceeded.insert(.tablePadding)
    return false
  }
}
