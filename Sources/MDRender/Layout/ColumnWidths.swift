/// What a table's columns need, and how they share a page that is too narrow for all of it.
struct ColumnWidths: Sendable {
  private struct Column {
    /// The width at which no cell wraps.
    var natural = 1
    /// The width at which no word is split.
    var minimum = 1
    /// The width at which each cell under the header takes one row.
    var body = 0

    func width(cappedAt cap: Int) -> Int { max(minimum, min(natural, cap)) }
  }

  /// The space, line and space between two columns.
  static let gutter = 3
  /// Text that can break anywhere, as Chinese can, is still not squeezed below this.
  private static let readableWidth = 10

  private var columns: [Column]

  init(count: Int) {
    columns = Array(repeating: Column(), count: count)
  }

  mutating func include(_ cell: TableLayout.Cell, in index: Int, isHeader: Bool) {
    columns[index].natural = max(columns[index].natural, cell.width)
    columns[index].minimum = max(columns[index].minimum, cell.widestWord, min(cell.width, Self.readableWidth))
    if !isHeader { columns[index].body = max(columns[index].body, cell.hasBreak ? .max : cell.width) }
  }

  /// Whether a cell under the header takes several rows at these widths.
  func wrapsBody(at widths: [Int]) -> Bool { zip(columns, widths).contains { $0.body > $1 } }

  /// The width of each column, or nil if they do not fit. Short columns keep theirs, and long ones share the rest.
  func fitted(to width: Int?) -> [Int]? {
    guard let room = width.map({ $0 - Self.gutter * (columns.count - 1) }), total(cappedAt: .max) > room else {
      return columns.map { $0.natural }
    }
    guard total(cappedAt: 0) <= room else { return nil }
    var low = 0
    var high = room
    while low < high {
      let cap = (low + high + 1) / 2
      if total(cappedAt: cap) <= room { low = cap } else { high = cap - 1 }
    }
    var widths = columns.map { $0.width(cappedAt: low) }
    var spare = room - total(cappedAt: low)
    for index in widths.indices where spare > 0 && widths[index] < columns[index].natural {
      widths[index] += 1
      spare -= 1
    }
    return widths
  }

  private func total(cappedAt cap: Int) -> Int { columns.reduce(0) { $0 + $1.width(cappedAt: cap) } }
}
