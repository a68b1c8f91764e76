import MDView

typealias Row = Presentation.Row

/// Shows one row, and each later version of it.
@MainActor protocol RowView: AnyObject {
  init(in context: RowContext)
  var widget: Widget { get }
  func show(_ row: Row)
}

extension Row {
  @MainActor var viewType: any RowView.Type {
    switch content {
    case .rule: RuleView.self
    case .card: CardView.self
    case .toolCall: CallView.self
    case .attachment where format.author == nil: AttachmentView.self
    case .status, .delivery: StatusView.self
    default: drawing == nil && formula == nil ? TextView.self : FigureView.self
    }
  }
}

extension Widget {
  /// Frames a row that does not show its runs, if a search has a hit in them.
  func markMatches(of row: Row) {
    setStyle("match", row.runs.contains { $0.style.contains(.match) })
    setStyle("current-match", row.runs.contains { $0.style.contains(.currentMatch) })
  }
}
