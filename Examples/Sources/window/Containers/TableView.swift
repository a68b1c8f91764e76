import CGtk
import MDRender
import MDView

/// A table as a grid of labels. Its cells wrap, and it scrolls sideways if it is still too wide.
final class TableView: ContainerView {
  /// In characters. A column that is narrower has a word on each line.
  private static let leastColumnWidth = 10

  let widget: Widget
  private let grid = Widget(gtk_grid_new())
  private let theme: ViewTheme
  private var ids: [Row.ID] = []

  init(_ container: Presentation.Container, in context: RowContext) {
    theme = context.theme
    let copy = Widget.icon("edit-copy", Presentation.Phrase.copy.text) {
      context.ask(.copyContainer(container, as: .tsv))
    }
    widget = .row([grid.scrollingSideways(), copy.aligned(vertically: GTK_ALIGN_START)], spacing: 2)
  }

  func insert(_ row: Row, after previous: Row?, sibling: Widget?) {
    let position = ids.lastIndex { $0 == previous?.id }.map { $0 + 1 } ?? 0
    ids.insert(row.id, at: position)
    gtk_grid_insert_row(grid.cast(), Int32(position))
    if row.isRightToLeft { gtk_widget_set_direction(grid.pointer, GTK_TEXT_DIR_RTL) }
    for (column, alignment) in row.format.alignments.enumerated() {
      let cell = Widget.text().styled("table-cell").expanding()
      gtk_label_set_wrap_mode(cell.opaque, PANGO_WRAP_WORD)
      gtk_label_set_xalign(cell.opaque, alignment == .right ? 1 : alignment == .center ? 0.5 : 0)
      gtk_label_set_yalign(cell.opaque, 0)
      gtk_grid_attach(grid.cast(), cell.pointer, Int32(column), Int32(position), 1, 1)
    }
    update(row)
  }

  func update(_ row: Row) {
    for (column, runs) in row.cells.enumerated() {
      guard let cell = cell(of: row, column: column) else { continue }
      let length = runs.reduce(0) { $0 + $1.text.count }
      gtk_label_set_width_chars(cell.opaque, length > Self.leastColumnWidth ? Int32(Self.leastColumnWidth) : -1)
      gtk_label_set_markup(cell.opaque, theme.markup(of: runs, in: row.format))
    }
  }

  func remove(_ row: Row) {
    guard let position = ids.firstIndex(of: row.id) else { return }
    ids.remove(at: position)
    gtk_grid_remove_row(grid.cast(), Int32(position))
  }

  func widget(of row: Row) -> Widget? { cell(of: row, column: 0) }

  private func cell(of row: Row, column: Int) -> Widget? {
    guard let position = ids.lastIndex(of: row.id) else { return nil }
    return gtk_grid_get_child_at(grid.cast(), Int32(column), Int32(position)).map(Widget.init)
  }
}
