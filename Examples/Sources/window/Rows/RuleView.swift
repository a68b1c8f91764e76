import CGtk

final class RuleView: RowView {
  let widget = Widget(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))

  init(in context: RowContext) {}

  func show(_ row: Row) {}
}
