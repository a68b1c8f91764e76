import CGtk
import MDView

/// The user's message in a bubble, above its controls.
final class PromptView: BoxView {
  private let controls = Widget.row(spacing: 2).aligned(GTK_ALIGN_END)

  init(in context: RowContext) {
    let bubble = Widget.column().styled("bubble").styled("user").aligned(GTK_ALIGN_END)
    super.init(widget: .column([bubble, controls], spacing: 2), body: bubble, in: context)
  }

  override func insert(_ row: Row, after previous: Row?, sibling: Widget?) {
    super.insert(row, after: previous, sibling: sibling)
    showControls(of: row)
  }

  override func update(_ row: Row) {
    super.update(row)
    showControls(of: row)
  }

  private func showControls(of row: Row) {
    guard let prompt = row.prompt else { return }
    let edit = Widget.icon("document-edit", Presentation.Phrase.edit.text) { [context] in context.ask(.edit(prompt)) }
    // A card has written it, and stands as it says.
    edit.isVisible = prompt.submission == nil
    controls.setChildren([edit] + Widget.versionsAndTime(of: row, in: context.chat))
  }
}
