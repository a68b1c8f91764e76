/// What a table's columns need, and how they share a page that is too narrow for all of it.
struct ColumnWidths: Sendable {
  /// The space, line and space between two columns.
  static let gutter = 3
  /// Text that can break anywhere, as Chinese can, is still not squeezed below this.
  private static let readableWidth = 10

  /// The width at which no cell wraps.
  private var natural: [Int]
  /// The width at which no word is split.
  private var minimum: [Int]

  init(count: Int) {
    natural = Array(repeating: 1, count: count)
    minimum = natural
  }

  mutating func include(_ cell: TableLayout.Cell, in column: Int) {
    natural[column] = max(natural[column], cell.width)
    minimum[column] = max(minimum[column], cell.widestWord, min(cell.width, Self.readableWidth))
  }

  /// The width of each column, or nil if they do not fit. Short columns keep theirs, and long ones share the rest.
  func fitted(to width: Int?) -> [Int]? {
    guard let room = width.map({ $0 - Self.gutter * (natural.count - 1) }), natural.reduce(0, +) > room else {
      return natural
    }
    guard minimum.reduce(0, +) <= room else { return nil }
    var (low, high) = (0, room)
    while low < high {
      let cap = (low + high + 1) / 2
      if widths(cappedAt: cap).reduce(0, +) <= room { low = cap } else { high = cap - 1 }
    }
    var widths = widths(cappedAt: low)
    var spare = room - widths.reduce(0, +)
    for column in widths.indices where spare > 0 && widths[column] < natural[column] {
      (widths[column], spare) = (widths[column] + 1, spare - 1)
    }
    return widths
  }

  private func widths(cappedAt cap: Int) -> [Int] {
    zip(minimum, natural).map { max($0, min($1, cap)) }
  }
}
