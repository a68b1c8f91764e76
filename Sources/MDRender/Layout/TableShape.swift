import StreamMarkdown

/// Draws a table whose widths are decided: as a grid, or as records of label and value if no grid fits.
struct TableShape: Sendable {
  typealias Row = [TableLayout.Cell]

  let header: Row
  /// Nil for records.
  let widths: [Int]?
  let alignments: [Block.Table.Alignment?]
  /// Whether a line parts the rows, as it must once they take several rows of text.
  let partsRows: Bool
  let pageWidth: Int?
  let style: TextStyle

  func writeHeader(isAlone: Bool, to page: inout Page) {
    if let widths {
      writeGridRow(header, widths: widths, to: &page)
      writeRule(widths: widths, to: &page)
    } else if isAlone {
      for var text in header.map(\.text) { page.addRows(from: &text, isComplete: true) }
    }
  }

  func write(_ row: Row, isFirst: Bool, to page: inout Page) {
    guard let widths else {
      if !isFirst { page.addRule(style.glyphs.line, width: page.ruleWidth, look: style[.rule]) }
      return writeRecord(row, to: &page)
    }
    if partsRows, !isFirst { writeRule(widths: widths, to: &page) }
    writeGridRow(row, widths: widths, to: &page)
  }

  private func writeRecord(_ row: Row, to page: inout Page) {
    for (label, value) in zip(header, row) {
      var text = label.text
      if !text.isEmpty { text.append(": ", look: style[.label]) }
      text.append(value.text)
      guard !text.isEmpty else { continue }
      let first = LineBreaker.row(in: text, from: 0, width: page.textWidth)
      page.addRow(text, range: first.range)
      text.removeFirst(first.next)
      guard !text.isEmpty else { continue }
      page.pushIndent()
      page.addRows(from: &text, isComplete: true)
      page.popMargin()
    }
  }

  private func writeRule(widths: [Int], to page: inout Page) {
    page.startRow()
    let (line, look) = (style.glyphs.line, style[.rule])
    for (column, width) in widths.enumerated() {
      if column > 0 { page.rows.add(line + style.glyphs.crossing + line, look: look) }
      page.rows.add(line, count: width, look: look)
    }
    page.rows.endRow()
  }

  private func writeGridRow(_ row: Row, widths: [Int], to page: inout Page) {
    // Text that is not wrapped is not wrapped in a table either, even if it comes after the widths froze.
    let pieces = zip(row, widths).map { LineBreaker.rows(in: $0.text, width: pageWidth == nil ? nil : $1) }
    for line in 0..<(pieces.map(\.count).max() ?? 0) {
      page.startRow()
      var owed = 0
      for (column, cell) in row.enumerated() {
        if column > 0 {
          page.rows.addSpaces(owed + 1)
          page.rows.add(style.glyphs.columnLine, look: style[.rule])
          owed = 1
        }
        guard line < pieces[column].count, !pieces[column][line].range.isEmpty else {
          owed += widths[column]
          continue
        }
        let spare = max(0, widths[column] - pieces[column][line].width)
        let before = alignments[column] == .right ? spare : alignments[column] == .center ? spare / 2 : 0
        page.rows.addSpaces(owed + before)
        page.rows.add(cell.text, range: pieces[column][line].range)
        owed = spare - before
      }
      page.rows.endRow()
    }
  }
}
