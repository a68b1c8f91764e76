import MDBytes
import StreamMarkdown

/// Holds a table's rows until its widths are known: at its end, or after ``heldRowLimit`` rows.
struct TableLayout: Sendable {
  struct Cell: Sendable {
    let text: StyledText
    let width: Int
    let widestWord: Int
  }

  static let heldRowLimit = 100

  private let alignments: [Block.Table.Alignment?]
  private let style: TextStyle
  private var needs: ColumnWidths
  private var held = SharedList<[Cell]>()
  private var row: [Cell] = []
  /// Set once the widths have frozen.
  private var frozen: TableShape?

  init(alignments: [Block.Table.Alignment?], style: TextStyle) {
    self.alignments = alignments
    self.style = style
    needs = ColumnWidths(count: alignments.count)
  }

  var hasHeader: Bool { !held.isEmpty }

  mutating func addCell(_ text: StyledText) {
    let widths = text.bytes.withBytes(LineBreaker.widths)
    let cell = Cell(text: text, width: widths.line, widestWord: widths.word)
    needs.include(cell, in: row.count)
    row.append(cell)
  }

  mutating func endRow(page: inout Page) {
    defer { row = [] }
    while row.count < alignments.count { addCell(StyledText()) }
    if let shape = frozen {
      // Frozen widths still give way to a word that they would split.
      let splitsWord = shape.pageWidth != nil && zip(row, shape.widths ?? []).contains { $0.widestWord > $1 }
      if shape.pageWidth != page.textWidth || splitsWord { frozen = self.shape(on: page) }
      frozen?.write(row, isFirst: false, to: &page)
      return
    }
    held.appendSealed(row)
    guard held.count > Self.heldRowLimit else { return }
    write(from: 0, to: &page)
    frozen = shape(on: page)
  }

  func close(page: inout Page, previewHeight: Int?) {
    guard frozen == nil else { return }
    // The rows that are off the screen need no layout.
    write(from: max(0, held.count - (previewHeight ?? held.count)), to: &page)
  }

  private func shape(on page: Page) -> TableShape {
    let widths = needs.fitted(to: page.textWidth)
    let hasTallRow = held.dropFirst().contains { row in
      zip(row, widths ?? []).contains { $0.width > $1 || $0.text.bytes.withBytes { $0.contains(anyOf: "\n") } }
    }
    return TableShape(
      header: held[0], widths: widths, alignments: alignments, partsRows: hasTallRow, pageWidth: page.textWidth,
      style: style)
  }

  private func write(from first: Int, to page: inout Page) {
    guard hasHeader else { return }
    let shape = shape(on: page)
    if first == 0 { shape.writeHeader(isAlone: held.count == 1, to: &page) }
    for index in max(first, 1)..<held.count { shape.write(held[index], isFirst: index == 1, to: &page) }
  }
}
