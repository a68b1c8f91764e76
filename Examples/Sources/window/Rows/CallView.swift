import CGtk
import MDChat
import MDView

/// A tool call as a line with its state, which unfolds to its arguments and its result.
final class CallView: RowView {
  let widget = Widget(gtk_expander_new(nil)).styled("quiet")
  private let line = Widget.label()
  private let details = Widget.column(spacing: 4).styled("panel").styled("gap")
  private let theme: ViewTheme
  private var call: Reply.ToolCall?

  init(in context: RowContext) {
    theme = context.theme
    gtk_label_set_ellipsize(line.opaque, PANGO_ELLIPSIZE_END)
    gtk_expander_set_label_widget(widget.opaque, line.pointer)
    gtk_expander_set_child(widget.opaque, details.pointer)
    connect(widget.pointer, "notify::expanded") { [weak self] _ in self?.showDetails() }
  }

  func show(_ row: Row) {
    guard case .toolCall(let call) = row.content else { return }
    self.call = call
    gtk_label_set_markup(line.opaque, theme.markup(of: row.runs, in: row.format))
    showDetails()
  }

  /// A result can be long, so it is laid out only when it is wanted.
  private func showDetails() {
    guard let call, gtk_expander_get_expanded(widget.opaque) != 0 else { return }
    let result = call.result.map { section($0.isError ? "Error" : "Result", $0.output) }
    details.setChildren(section("Arguments", call.arguments) + (result ?? []))
  }

  private func section(_ title: String, _ text: String) -> [Widget] {
    [.label(title).styled("caption"), .text(text).styled("verbatim")]
  }
}
