import CGtk
import MDView

/// A row that is its runs.
final class TextView: RowView {
  let widget = Widget.text().styled("prose")
  private let theme: ViewTheme

  init(in context: RowContext) {
    theme = context.theme
  }

  func show(_ row: Row) {
    gtk_label_set_markup(widget.opaque, theme.markup(of: row.runs, in: row.format))
    gtk_label_set_xalign(widget.opaque, [.formula, .handoff].contains(row.format.role) ? 0.5 : 0)
    gtk_widget_set_direction(widget.pointer, row.isRightToLeft ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR)
    let isTitle = row.content == .title
    widget.setStyle("caption", row.format.role == .handoff || (isTitle && row.format.author != .model))
    // The expander has the title of reasoning.
    widget.isVisible = !isTitle || row.containers.last?.kind != .reasoning
  }
}
