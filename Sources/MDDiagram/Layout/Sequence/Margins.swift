/// The columns that the texts of a narrow sequence diagram keep within. They may cover lifelines to do so.
struct Margins {
  /// A longer line is harder to tie to its arrow.
  private static let longestLine = 44

  let columns: Range<Int>

  /// Inside `depth` frames.
  init(room: Int, depth: Int) {
    columns = 2 * depth..<max(room - 2 * depth, 2 * depth)
  }

  /// For a text that has `padding` columns around it, and `span` columns of its own to stand in.
  func metrics(_ metrics: Metrics, padding: Int, span: Int = 0) -> Metrics {
    let widest = max(columns.count - padding, 1)
    return metrics.breaking(at: widest).wrapping(at: min(max(span - padding, Self.longestLine), widest))
  }

  func confine(_ rect: Rect) -> Rect {
    var confined = rect
    confined.x = max(min(rect.x, columns.upperBound - rect.width), columns.lowerBound)
    return confined
  }
}
