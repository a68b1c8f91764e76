import MDBytes
import StreamMarkdown

/// Draws a table whose widths are decided: as a grid, or as records of label and value if no grid fits.
struct TableShape: Equatable, Sendable {
  typealias Cells = [TableLayout.Cell]

  /// Nil for records.
  let widths: [Int]?
  let alignments: [Block.Table.Alignment?]
  /// Whether a line parts the rows, as it must once they take several rows of text.
  let partsRows: Bool
  let pageWidth: Int?
  let style: TextStyle

  static func == (left: TableShape, right: TableShape) -> Bool {
    left.widths == right.widths && left.alignments == right.alignments && left.partsRows == right.partsRows
      && left.pageWidth == right.pageWidth
  }

  func write(header: Cells, isAlone: Bool, to page: inout Page) {
    if let widths {
      writeGridRow(header, widths: widths, to: &page)
      writeRule(widths: widths, to: &page)
    } else if isAlone {
      for cell in header { page.addRows(of: cell.text) }
    }
  }

  func write(_ cells: Cells, under header: Cells, isFirst: Bool, to page: inout Page) {
    guard let widths else {
      if !isFirst { page.addRule(style.glyphs.line, width: page.ruleWidth, look: style[.rule]) }
      return writeRecord(cells, under: header, to: &page)
    }
    if partsRows, !isFirst { writeRule(widths: widths, to: &page) }
    writeGridRow(cells, widths: widths, to: &page)
  }

  private func writeRecord(_ cells: Cells, under header: Cells, to page: inout Page) {
    for (column, label) in header.enumerated() {
      var text = label.text
      if !text.isEmpty { text.append(": ", look: style[.label]) }
      if column < cells.count { text.append(cells[column].text, range: 0..<cells[column].text.count) }
      guard !text.isEmpty else { continue }
      let first = LineBreaker.line(in: text, from: 0, width: page.textWidth)
      page.addRow(text, line: first)
      guard first.next < text.count else { continue }
      text.removeFirst(first.next)
      page.pushMargin(.indent)
      page.addRows(of: text)
      page.popMargin()
    }
  }

  private func writeRule(widths: [Int], to page: inout Page) {
    let line = style.glyphs.line
    let crossing = line + style.glyphs.crossing + line
    page.addRow(width: widths.reduce(-ColumnWidths.gutter) { $0 + $1 + ColumnWidths.gutter }) { row in
      for (column, width) in widths.enumerated() {
        if column > 0 { row.append(glyph: crossing, look: style[.rule]) }
        row.append(glyph: line, count: width, look: style[.rule])
      }
    }
  }

  /// A cell's text, and the share of it that the row in hand has.
  private struct Piece {
    var text: StyledText
    var line = LineBreaker.Line(range: 0..<0, width: 0, next: 0, isFinal: false)
    var indent = 0
  }

  private func writeGridRow(_ cells: Cells, widths: [Int], to page: inout Page) {
    var pieces = cells.map { Piece(text: $0.text) }
    repeat {
      var total = widths.reduce(-ColumnWidths.gutter) { $0 + $1 + ColumnWidths.gutter }
      for column in pieces.indices {
        advance(&pieces[column], in: column, width: widths[column])
        total += max(0, pieces[column].indent + pieces[column].line.width - widths[column])
      }
      page.addRow(width: total) { write(pieces, widths: widths, to: &$0) }
    } while pieces.indices.contains { pieces[$0].line.next < pieces[$0].text.count }
  }

  private func advance(_ piece: inout Piece, in column: Int, width: Int) {
    let start = piece.line.next
    let hangs = start > 0 && !style.isPlain && alignments[column] ?? .left == .left
    piece.indent = hangs ? min(piece.text.hangingIndent(at: start), width / 2) : 0
    // Text that is not wrapped is not wrapped in a table either, even if it comes after the widths froze.
    piece.line = LineBreaker.line(in: piece.text, from: start, width: pageWidth == nil ? nil : width - piece.indent)
    piece.text.splitLink(after: piece.line)
  }

  private func write(_ pieces: [Piece], widths: [Int], to row: inout StyledText) {
    // Spaces wait for what follows them, so that no row ends in any.
    var owed = 0
    for (column, width) in widths.enumerated() {
      if column > 0 {
        row.appendSpaces(owed + 1)
        row.append(glyph: style.glyphs.columnLine, look: style[.rule])
        owed = 1
      }
      guard column < pieces.count, !pieces[column].line.range.isEmpty else {
        owed += width
        continue
      }
      let piece = pieces[column]
      let spare = max(0, width - piece.indent - piece.line.width)
      let before = alignments[column] == .right ? spare : alignments[column] == .center ? spare / 2 : 0
      row.appendSpaces(owed + before + piece.indent)
      row.append(piece.text, range: piece.line.range)
      owed = spare - before
    }
  }
}

extension StyledText {
  /// For a row that carries on a line such as `• item` or `2. item`, the width of that marker.
  fileprivate func hangingIndent(at start: Int) -> Int {
    bytes.withBytes { text in
      let lineStart = text[..<start].droppingLast { $0 != .newline }.endIndex
      guard lineStart < start else { return 0 }
      let digitsEnd = text.skipping(from: lineStart) { $0.isDigit }
      if digitsEnd > lineStart { return text.has(". ", at: digitsEnd) ? digitsEnd - lineStart + 2 : 0 }
      let markers: [StaticString] = ["• ", "- ", "* ", "– ", "◦ "]
      return markers.contains { text.has($0, at: lineStart) } ? 2 : 0
    }
  }
}
