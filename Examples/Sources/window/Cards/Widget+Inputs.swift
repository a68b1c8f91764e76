import CGtk
import MDChat
import MDRender
import MDView

/// The controls of a card's inputs. Each tells its value in the form that a submission takes.
extension Widget {
  static func entry(for input: Card.Input, value: String, onChange: @escaping Field.Change) -> Widget {
    let entry = Widget(gtk_entry_new()).expanding().named(input.label ?? input.id)
    let pattern = input.kind == .date ? "YYYY-MM-DD" : input.kind == .time ? "HH:MM" : nil
    gtk_entry_set_placeholder_text(entry.cast(), input.placeholder?.withVisibleControls ?? pattern)
    if input.kind == .password {
      gtk_entry_set_visibility(entry.cast(), 0)
      gtk_entry_set_input_purpose(entry.cast(), GTK_INPUT_PURPOSE_PASSWORD)
    }
    entry.enteredText = value
    connect(entry.pointer, "changed") { onChange(entry.enteredText) }
    return entry
  }

  static func calendarButton(filling entry: Widget) -> Widget {
    let calendar = Widget(gtk_calendar_new())
    connect(calendar.pointer, "day-selected") {
      let date = gtk_calendar_get_date(calendar.opaque)
      entry.enteredText = String(taking: g_date_time_format(date, "%F"))
      g_date_time_unref(date)
    }
    let popover = Widget(gtk_popover_new())
    gtk_popover_set_child(popover.cast(), calendar.pointer)
    let button = Widget(gtk_menu_button_new())
    gtk_menu_button_set_icon_name(button.opaque, "x-office-calendar-symbolic")
    gtk_menu_button_set_popover(button.opaque, popover.pointer)
    return button.named(Presentation.Phrase.input(.date).text)
  }

  static func toggle(_ title: String, isOn: Bool, onChange: @escaping Field.Change) -> Widget {
    let toggle = Widget(gtk_switch_new()).named(title).aligned(vertically: GTK_ALIGN_CENTER)
    gtk_switch_set_active(toggle.opaque, isOn ? 1 : 0)
    connect(toggle.pointer, "notify::active") { _ in onChange(String(gtk_switch_get_active(toggle.opaque) != 0)) }
    return row([toggle, note(title)], spacing: 10)
  }

  static func stars(upTo maximum: Int, rating: Int, onChange: @escaping Field.Change) -> Widget {
    let stars = (0..<maximum).map { _ in Widget(gtk_button_new()).styled("flat").styled("star") }
    let fill: @MainActor (Int) -> Void = { count in
      for (index, star) in stars.enumerated() { gtk_button_set_label(star.cast(), index < count ? "★" : "☆") }
    }
    fill(rating)
    for (count, star) in zip(1..., stars) {
      connect(star.named(Presentation.Phrase.outOf(String(count), maximum).text).pointer, "clicked") {
        fill(count)
        onChange(String(count))
      }
    }
    return row(stars, spacing: 0).scrollingSideways()
  }

  static func choices(_ choices: [Card.Choice], allowsSeveral: Bool, value: String, onChange: @escaping Field.Change)
    -> Widget
  {
    let chosen = allowsSeveral ? value.split(separator: ",").map(String.init) : [value]
    let boxes = choices.map { Widget(gtk_check_button_new_with_label($0.label.withVisibleControls)) }
    for box in boxes.dropFirst() where !allowsSeveral { gtk_check_button_set_group(box.cast(), boxes[0].cast()) }
    for (choice, box) in zip(choices, boxes) {
      gtk_check_button_set_active(box.cast(), chosen.contains(choice.value) ? 1 : 0)
      connect(box.pointer, "toggled") {
        let active = zip(choices, boxes).filter { gtk_check_button_get_active($1.cast()) != 0 }
        onChange(active.map(\.0.value).joined(separator: ","))
      }
    }
    return column(boxes).scrollingSideways()
  }
}
