import MDView

/// A formula or a diagram.
final class FigureView: RowView {
  let widget = Widget.column()
  private let theme: ViewTheme

  init(in context: RowContext) {
    theme = context.theme
  }

  func show(_ row: Row) {
    if let drawing = row.drawing {
      widget.setChildren([DiagramFigure(drawing: drawing, theme: theme).makeWidget()])
    } else if let formula = row.formula {
      widget.setChildren([FormulaFigure(formula, theme: theme).makeWidget()])
    }
    widget.markMatches(of: row)
  }
}
