import CGtk
import MDView

/// A table as a grid of labels, which scrolls sideways if it has to.
@MainActor final class TableView: ContainerView {
  let widget: Widget
  private let grid = Widget(gtk_grid_new())
  private var ids: [Row.ID] = []
  private unowned let transcript: Transcript

  init(_ container: Presentation.Container, in transcript: Transcript) {
    self.transcript = transcript
    let scroller = Widget(gtk_scrolled_window_new()).expanding()
    gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER)
    gtk_scrolled_window_set_child(scroller.opaque, grid.pointer)
    let copy = Widget.button(transcript.word(.copy)) { [unowned transcript] in transcript.copy(container, as: .tsv) }
    gtk_widget_set_valign(copy.pointer, GTK_ALIGN_START)
    widget = .row([scroller, copy.styled("small")])
  }

  func insert(_ row: Row, after previous: Row?, sibling: Widget?, takesGap: Bool) {
    let position = ids.lastIndex { $0 == previous?.id }.map { $0 + 1 } ?? 0
    ids.insert(row.id, at: position)
    gtk_grid_insert_row(grid.cast(), Int32(position))
    if row.isRightToLeft { gtk_widget_set_direction(grid.pointer, GTK_TEXT_DIR_RTL) }
    for (column, alignment) in row.format.alignments.enumerated() {
      let cell = Widget.label("").styled("cell")
      gtk_label_set_selectable(cell.opaque, 1)
      gtk_label_set_xalign(cell.opaque, alignment == .right ? 1 : alignment == .center ? 0.5 : 0)
      gtk_grid_attach(grid.cast(), cell.pointer, Int32(column), Int32(position), 1, 1)
    }
    update(row)
  }

  func update(_ row: Row) {
    guard let position = ids.lastIndex(of: row.id) else { return }
    for (column, runs) in row.cells.enumerated() {
      let cell = Widget(gtk_grid_get_child_at(grid.cast(), Int32(column), Int32(position)))
      gtk_label_set_markup(cell.opaque, transcript.theme.markup(of: runs, in: row.format))
    }
  }

  func remove(_ row: Row) {
    guard let position = ids.firstIndex(of: row.id) else { return }
    ids.remove(at: position)
    gtk_grid_remove_row(grid.cast(), Int32(position))
  }
}
