import MDRender

/// Matrices, cases and aligned rows.
extension Typesetter {
  /// The least room of a line, so that lines are evenly spaced and one that grows seldom moves.
  var strut: FormulaBox { FormulaBox(ascent: 0.8 * em, descent: 0.22 * em) }
  var lineGap: Double { (level == .display ? 0.4 : level == .text ? 0.25 : 0) * em }

  func table(_ rows: [[MathNode]], alignment: MathNode.Alignment) -> FormulaBox {
    let cells = rows.map { row in
      row.enumerated().map { column, node in
        FormulaBox(atoms(of: node.items, after: alignment.isRightSide(column) ? .ordinary : nil))
      }
    }
    let columns = columns(of: cells, alignment: alignment)
    let lines = cells.map { row in
      var line = strut
      for (index, cell) in row.enumerated() {
        let share = alignment.shareOfRoom(before: index, of: columns.count)
        line.place(cell, x: columns[index].left + (columns[index].width - cell.width) * share)
      }
      return line
    }
    let grid = stacked(lines)
    var box = FormulaBox()
    box.place(grid, x: 0, y: (grid.ascent - grid.descent) / 2 - axis)
    return box
  }

  /// The baseline is that of the first line.
  func stacked(_ lines: [FormulaBox]) -> FormulaBox {
    var box = lines.first ?? strut
    for line in lines.dropFirst() { box.place(line, x: 0, y: box.descent + lineGap + line.ascent) }
    return box
  }

  private func columns(of cells: [[FormulaBox]], alignment: MathNode.Alignment) -> [(left: Double, width: Double)] {
    var columns = Array(repeating: (left: 0.0, width: 0.0), count: cells.map { $0.count }.max() ?? 0)
    for row in cells {
      for (index, cell) in row.enumerated() { columns[index].width = max(columns[index].width, cell.width) }
    }
    for index in columns.indices.dropFirst() {
      let gap = alignment.isRightSide(index) ? 0 : em
      columns[index].left = columns[index - 1].left + columns[index - 1].width + gap
    }
    return columns
  }
}

extension MathNode.Alignment {
  /// Whether a column goes on with the equation that the one before it starts.
  func isRightSide(_ column: Int) -> Bool { self == .alternating && column % 2 == 1 }

  fileprivate func shareOfRoom(before column: Int, of count: Int) -> Double {
    switch self {
    case .centered: 0.5
    case .left: 0
    case .alternating: isRightSide(column) || count == 1 ? 0 : 1
    }
  }
}
