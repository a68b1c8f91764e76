import MDBytes
import StreamMarkdown

/// Holds a table's rows until its widths are known: at its end, or after ``heldRowLimit`` rows.
struct TableLayout: Sendable {
  struct Cell: Sendable {
    let text: StyledText
    let width: Int
    let widestWord: Int
    let hasBreak: Bool

    init(_ text: StyledText) {
      self.text = text
      let widths = text.bytes.withBytes(LineBreaker.widths)
      width = widths.line
      widestWord = widths.word
      hasBreak = text.bytes.withBytes { $0.contains(anyOf: "\n") }
    }
  }

  static let heldRowLimit = 100

  let id: Block.ID
  private let alignments: [Block.Table.Alignment?]
  private let style: TextStyle
  private var needs: ColumnWidths
  private(set) var held = SharedList<[Cell]>()
  /// The cells of the open row. A short row has empty cells after these.
  private(set) var row: [Cell]?
  /// Set once the widths have frozen.
  private(set) var frozen: TableShape?

  init(id: Block.ID, alignments: [Block.Table.Alignment?], style: TextStyle) {
    self.id = id
    self.alignments = alignments
    self.style = style
    needs = ColumnWidths(count: alignments.count)
  }

  var hasHeader: Bool { !held.isEmpty }

  mutating func startRow() {
    row = []
  }

  mutating func addCell(_ text: StyledText) {
    guard let column = row?.count, column < alignments.count else { return }
    let cell = Cell(text)
    needs.include(cell, in: column, isHeader: !hasHeader)
    row?.append(cell)
  }

  mutating func endRow(on page: inout Page) {
    guard let cells = row else { return }
    defer { row = nil }
    if frozen != nil {
      frozen = shape(on: page)
      frozen?.write(cells, under: held[0], isFirst: false, to: &page)
      return
    }
    held.appendSealed(cells)
    guard held.count > Self.heldRowLimit else { return }
    close(on: &page)
    frozen = shape(on: page)
  }

  func close(on page: inout Page) {
    guard frozen == nil, hasHeader else { return }
    let shape = shape(on: page)
    for index in held.indices { write(held[index], at: index, isLast: index == held.count - 1, in: shape, to: &page) }
  }

  /// The shape for all the cells so far.
  func shape(on page: Page) -> TableShape {
    if let frozen, frozen.pageWidth == page.textWidth {
      // Frozen widths still give way to a word that they would split.
      let splitsWord = zip(row ?? [], frozen.widths ?? []).contains { $0.widestWord > $1 }
      guard splitsWord, frozen.pageWidth != nil else { return frozen }
    }
    let widths = needs.fitted(to: page.textWidth, discountsOutliers: !style.isPlain && held.count > 2)
    return TableShape(
      widths: widths, alignments: alignments, partsRows: frozen?.partsRows ?? needs.wrapsBody(at: widths ?? []),
      pageWidth: page.textWidth, style: style)
  }

  /// Writes the row that has this index in the table.
  func write(_ cells: [Cell], at index: Int, isLast: Bool, in shape: TableShape, to page: inout Page) {
    if index == 0 {
      shape.write(header: cells, isAlone: isLast, to: &page)
    } else {
      shape.write(cells, under: held[0], isFirst: index == 1, to: &page)
    }
  }
}

/// Draws an open table. Its finished rows are laid out again only when its shape changes.
struct TablePreview: Sendable {
  private struct Drawn {
    let id: Block.ID
    let shape: TableShape
    var rowCount: Int
    var page: Page
  }

  /// How many rows the screen shows. Those above it need no layout.
  private let height: Int
  private var drawn: Drawn?

  init(height: Int) {
    self.height = height
  }

  /// - Parameter lastCell: The text so far of the cell that is open, if one is.
  mutating func draw(_ table: TableLayout, lastCell: StyledText, on page: inout Page) {
    var table = table
    table.addCell(lastCell)
    let shape = table.shape(on: page)
    let heldCount = table.held.count
    guard let row = table.row else {
      guard table.frozen == nil, heldCount > 0 else { return }
      drawHeldRows(of: table, count: heldCount - 1, in: shape, on: &page)
      return table.write(table.held[heldCount - 1], at: heldCount - 1, isLast: true, in: shape, to: &page)
    }
    if table.frozen == nil { drawHeldRows(of: table, count: heldCount, in: shape, on: &page) }
    table.write(row, at: heldCount, isLast: true, in: shape, to: &page)
  }

  private mutating func drawHeldRows(of table: TableLayout, count: Int, in shape: TableShape, on page: inout Page) {
    var blank = page
    blank.rows = []
    var kept =
      drawn.take().flatMap { $0.id == table.id && $0.shape == shape && $0.rowCount <= count ? $0 : nil }
      ?? Drawn(id: table.id, shape: shape, rowCount: firstVisibleRow(of: table, count: count, in: shape), page: blank)
    for index in kept.rowCount..<count {
      table.write(table.held[index], at: index, isLast: false, in: shape, to: &kept.page)
    }
    if kept.page.rows.count > height { kept.page.rows.removeFirst(kept.page.rows.count - height) }
    kept.rowCount = count
    let above = page.rows
    page = kept.page
    page.rows.insert(contentsOf: above, at: 0)
    drawn = kept
  }

  private func firstVisibleRow(of table: TableLayout, count: Int, in shape: TableShape) -> Int {
    var first = count
    var rowCount = 0
    while first > 0, rowCount < height {
      first -= 1
      // A record has a row for each cell that is not empty.
      rowCount += shape.widths == nil ? table.held[first].count { !$0.text.isEmpty } : 1
    }
    return first
  }
}
