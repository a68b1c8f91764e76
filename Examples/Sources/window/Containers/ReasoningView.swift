import CGtk
import MDView

/// Reasoning, folded until the reader or a search wants it.
final class ReasoningView: BoxView {
  init(in context: RowContext) {
    let body = Widget.column().styled("quote")
    let expander = Widget(gtk_expander_new(Presentation.Phrase.reasoning.text)).styled("quiet")
    gtk_expander_set_child(expander.opaque, body.pointer)
    super.init(widget: expander, body: body, in: context)
  }

  override func reveal(_ row: Row) -> Double {
    gtk_expander_set_expanded(widget.opaque, 1)
    return 0
  }
}
