import MDBytes

/// What a table's columns need, and how they share a page that is too narrow for all of it.
struct ColumnWidths: Sendable {
  private struct Column {
    /// The width at which no cell wraps.
    var natural = 1
    /// The width at which no cell but the longest wraps.
    var usual = 1
    /// The width at which no word is split.
    var minimum = 1
    /// The width at which each cell under the header takes one row.
    var body = 0
  }

  /// The space, line and space between two columns.
  static let gutter = 3
  /// Text that can break anywhere, as Chinese can, is still not squeezed below this.
  private static let readableWidth = 10
  /// What one long cell may take before the other columns have had theirs.
  private static let outlierWidth = 20

  private var columns: [Column]

  init(count: Int) {
    columns = Array(repeating: Column(), count: count)
  }

  mutating func include(_ cell: TableLayout.Cell, in index: Int, isHeader: Bool) {
    columns[index].usual = max(columns[index].usual, min(columns[index].natural, cell.width))
    columns[index].natural = max(columns[index].natural, cell.width)
    columns[index].minimum = max(columns[index].minimum, cell.widestWord, min(cell.width, Self.readableWidth))
    if !isHeader { columns[index].body = max(columns[index].body, cell.hasBreak ? .max : cell.width) }
  }

  /// Whether a cell under the header takes several rows at these widths.
  func wrapsBody(at widths: [Int]) -> Bool { zip(columns, widths).contains { $0.body > $1 } }

  /// The width of each column, or nil if they do not fit. Short columns keep theirs, and long ones share the rest.
  ///
  /// - Parameter discountsOutliers: Whether a column's one long cell gets only what the other cells leave.
  func fitted(to width: Int?, discountsOutliers: Bool) -> [Int]? {
    let natural = columns.map { $0.natural }
    guard let room = width.map({ $0 - Self.gutter * (columns.count - 1) }), natural.reduce(0, +) > room else {
      return natural
    }
    var widths = columns.map { $0.minimum }
    guard widths.reduce(0, +) <= room else { return nil }
    if discountsOutliers {
      let usual = columns.map {
        $0.natural > 2 * $0.usual ? min($0.natural, max($0.usual, Self.outlierWidth)) : $0.natural
      }
      widths = Self.grown(widths, towards: usual, within: room)
    }
    return Self.grown(widths, towards: natural, within: room)
  }

  /// Widens the narrowest columns first.
  private static func grown(_ widths: [Int], towards wishes: [Int], within room: Int) -> [Int] {
    func width(of column: Int, cappedAt cap: Int) -> Int { max(widths[column], min(wishes[column], cap)) }
    func total(cappedAt cap: Int) -> Int { widths.indices.reduce(0) { $0 + width(of: $1, cappedAt: cap) } }
    let cap = (0..<room + 1).partitionPoint { total(cappedAt: $0) <= room } - 1
    var widths = widths.indices.map { width(of: $0, cappedAt: cap) }
    var spare = room - widths.reduce(0, +)
    for index in widths.indices where spare > 0 && widths[index] < wishes[index] {
      widths[index] += 1
      spare -= 1
    }
    return widths
  }
}
