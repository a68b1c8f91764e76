import CGtk
import MDChat
import MDView

/// A column with a widget for each row.
@MainActor final class BoxView: ContainerView {
  let widget: Widget
  let body: Widget
  private(set) var widgets: [Row.ID: Widget] = [:]
  /// The rows whose widget is just a label, which can stay while they grow.
  private var labels: Set<Row.ID> = []
  private unowned let transcript: Transcript

  init(widget: Widget, body: Widget, in transcript: Transcript) {
    self.widget = widget
    self.body = body
    self.transcript = transcript
  }

  func insert(_ row: Row, after previous: Row?, sibling: Widget?, takesGap: Bool) {
    let control = control(for: row)
    let child = control ?? .text()
    body.insert(takesGap ? child.styled("gap") : child, after: sibling)
    widgets[row.id] = child
    guard control == nil else { return }
    labels.insert(row.id)
    update(row)
  }

  func update(_ row: Row) {
    guard let child = widgets[row.id] else { return }
    guard labels.contains(row.id), row.content != .rule, row.drawing == nil else {
      labels.remove(row.id)
      insert(row, after: nil, sibling: child, takesGap: gtk_widget_has_css_class(child.pointer, "gap") != 0)
      return child.removeFromBox()
    }
    gtk_label_set_markup(child.opaque, transcript.theme.markup(of: row.runs, in: row.format))
    gtk_label_set_xalign(child.opaque, row.format.role == .formula ? 0.5 : 0)
    gtk_widget_set_direction(child.pointer, row.isRightToLeft ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR)
    // The expander has the title.
    child.setVisible(row.content != .title || row.containers.last?.kind != .reasoning)
  }

  func remove(_ row: Row) {
    labels.remove(row.id)
    widgets.removeValue(forKey: row.id)?.removeFromBox()
  }

  func describe(_ row: Row, as accessibility: Presentation.Accessibility) {
    widgets[row.id]?.setAccessible(GTK_ACCESSIBLE_PROPERTY_LABEL, to: accessibility.label)
    widgets[row.id]?.setAccessible(GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, to: accessibility.description)
  }

  /// Nil for a row that is text.
  private func control(for row: Row) -> Widget? {
    switch row.content {
    case .rule: Widget(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))
    case .card(let card): CardView(card, replyID: row.id.message, in: transcript).widget
    case .status(let status, _): footer(of: row, status: status)
    default: row.drawing.map(Widget.picture)
    }
  }

  private func footer(of row: Row, status: Reply.Status) -> Widget {
    let label = (row.runs.isEmpty ? Widget.label("") : .text(row.text)).styled(status == .failed ? "failed" : "quiet")
      .expanding()
    guard row.state != .growing else {
      let spinner = Widget(gtk_spinner_new())
      gtk_spinner_start(spinner.opaque)
      return .row([spinner, label])
    }
    let id = row.id.message
    let copy = Widget.button(transcript.word(.copy)) { [unowned transcript] in
      transcript.copy(rows: transcript.presentation.rowRange(ofMessage: id), as: .markdown)
    }
    let again = Widget.button(transcript.word(status == .finished ? .regenerate : .retry)) { [live = transcript.live] in
      Task.detached { await live.regenerate(id) }
    }
    return .row([label, copy.styled("small"), again.styled("small")])
  }
}
