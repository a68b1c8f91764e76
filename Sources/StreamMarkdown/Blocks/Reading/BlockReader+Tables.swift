import CCmark
import MDBytes

extension BlockReader {
  /// Counts back from the end, since a table that ends a paragraph reports that paragraph's first line.
  func headerLine(of table: CMarkNode) -> Int { table.endLine - table.children.count { _ in true } }

  func readTable(_ table: CMarkNode, into block: ParsedBlock) {
    let header = headerLine(of: table)
    if header != block.firstLine {
      block.firstLine = header
      block.column = window.lines[header].textColumn
    }
    block.kind = .table(Block.Table(alignments: alignments(of: table)))
    block.lastLine = table.endLine
    block.leaf = .table(delimiterColumn: window.lines[header + 1].textColumn)
    var line = header
    for node in table.children {
      let column = line == header ? block.column : window.lines[line].textColumn
      let parsed = ParsedBlock(.row, line: line, column: column)
      if !window.isSafe(line: line) { parsed.children = cells(of: node, line: line, column: column) }
      block.children.append(parsed)
      line += line == header ? 2 : 1
    }
  }

  private func alignments(of table: CMarkNode) -> [Block.Table.Alignment?] {
    let letters = UnsafeBufferPointer(
      start: cmark_gfm_extensions_get_table_alignments(table.pointer),
      count: Int(cmark_gfm_extensions_get_table_columns(table.pointer)))
    return letters.map { letter in
      switch letter {
      case "l": .left
      case "c": .center
      case "r": .right
      default: nil
      }
    }
  }

  /// cmark's columns for cells are relative to the wrong line, so each cell is found between its pipes.
  private func cells(of row: CMarkNode, line: Int, column: Int) -> [ParsedBlock] {
    let source = window.text(ofLine: line).withoutEndSpace
    var position = min(source.startIndex + column, source.endIndex)
    if source.has("|", at: position) { position += 1 }
    var cells: [ParsedBlock] = []
    for node in row.children {
      let start = source.skipping(from: position) { $0.isSpaceOrTab }
      let pipe = (start..<source.endIndex).first { TableRow.isPipe(at: $0, in: source) } ?? source.endIndex
      let written = source[start..<pipe].withoutEndSpace
      let parsed = ParsedBlock(.cell, line: line, column: start - source.startIndex)
      parsed.endColumn = written.endIndex - source.startIndex
      readLine(ofText: node, into: parsed, written: written, column: parsed.column)
      cells.append(parsed)
      position = min(pipe + 1, source.endIndex)
    }
    return cells
  }
}
