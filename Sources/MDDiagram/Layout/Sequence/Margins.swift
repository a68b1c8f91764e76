/// The columns that the texts of a narrow sequence diagram keep within. They may cover lifelines to do so.
struct Margins {
  /// A longer line is harder to tie to its arrow.
  static let messageWrap = 44
  /// A wider note would seem to be about the neighbours too.
  static let noteWrap = 24

  let columns: Range<Int>

  /// Inside `depth` frames.
  init(room: Int, depth: Int) {
    columns = 2 * depth..<max(room - 2 * depth, 2 * depth)
  }

  /// For a text that has `padding` columns around it.
  func metrics(_ metrics: Metrics, wrap: Int = messageWrap, padding: Int) -> Metrics {
    let widest = max(columns.count - padding, 1)
    return metrics.breaking(at: widest).wrapping(at: min(wrap, widest))
  }

  func confine(_ rect: Rect) -> Rect {
    var confined = rect
    confined.x = max(min(rect.x, columns.upperBound - rect.width), columns.lowerBound)
    return confined
  }
}
