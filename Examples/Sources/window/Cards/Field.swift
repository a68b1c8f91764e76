import CGtk
import MDChat
import MDView

/// An input of a card, under its label.
@MainActor struct Field {
  typealias Change = @MainActor (String) -> Void

  let widget: Widget
  private var entry: Widget?

  init(_ input: Card.Input, value: String, onChange: @escaping Change) {
    let title = Widget.note(input.label ?? "").styled("quiet").styled("caption")
    title.isVisible = input.label != nil && input.kind != .toggle
    let control: Widget
    switch input.kind {
    case .toggle: control = .toggle(input.label ?? "", isOn: value == "true", onChange: onChange)
    case .rating(let maximum): control = .stars(upTo: maximum, rating: Int(value) ?? 0, onChange: onChange)
    case .choice(let choices, let allowsSeveral):
      control = .choices(choices, allowsSeveral: allowsSeveral, value: value, onChange: onChange)
    default:
      let entry = Widget.entry(for: input, value: value, onChange: onChange)
      self.entry = entry
      control = input.kind == .date ? .row([entry, .calendarButton(filling: entry)]) : entry
    }
    widget = .column([title, control], spacing: 3)
  }

  /// So that the reader can type on.
  func focus() {
    guard let entry else {
      gtk_widget_child_focus(widget.pointer, GTK_DIR_TAB_FORWARD)
      return
    }
    gtk_entry_grab_focus_without_selecting(entry.cast())
    gtk_editable_set_position(entry.opaque, -1)
  }
}
