import MDRender

/// What a view needs to draw the rows of a code block or of a table together.
extension Sequence<Presentation.Row> {
  /// The lines of a code block as one text, without its header.
  public var codeRuns: [Run] {
    let lines = filter { if case .codeLine = $0.content { true } else { false } }
    return Array(lines.map { Array($0.runs) }.joined(separator: [Run("\n")]))
  }

  /// A width for each column of a table, in the size of body text. It is a guess from the longest cell, which wraps.
  public var columnWidths: [Double] {
    var widths: [Double] = []
    for row in self {
      for (column, cell) in row.cells.enumerated() {
        if column == widths.count { widths.append(ColumnWidth.least) }
        widths[column] = Swift.max(widths[column], ColumnWidth.guess(for: cell))
      }
    }
    return widths
  }
}

private enum ColumnWidth {
  static let least = 2.0
  static let greatest = 16.0
  /// From here on, most characters are as wide as they are tall.
  static let firstWide: Unicode.Scalar = "\u{2E80}"

  static func guess(for cell: [Run]) -> Double {
    let scalars = cell.lazy.flatMap(\.text.unicodeScalars)
    return min(greatest, scalars.reduce(0.5) { $0 + ($1 < firstWide ? 0.6 : 1.1) })
  }
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
extension PresentationModel {
  /// Some rows that follow each other, such as those of a code block, for copying. Empty if they have gone.
  public func export(_ items: [Item], as form: Presentation.ExportForm) -> String {
    guard let first = items.first.flatMap(index), let last = items.last.flatMap(index) else { return "" }
    return presentation.export(presentation.textRange(ofRows: first..<last + 1), as: form)
  }
}
