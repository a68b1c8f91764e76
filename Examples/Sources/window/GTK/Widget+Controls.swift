import CGtk
import MDRender

extension Widget {
  /// Control characters are made visible, since most texts come from a server.
  static func label(_ text: String = "") -> Widget {
    let label = Widget(gtk_label_new(text.withVisibleControls))
    gtk_label_set_xalign(label.opaque, 0)
    return label
  }

  /// A label that wraps.
  static func note(_ text: String = "") -> Widget {
    let label = label(text)
    gtk_label_set_wrap(label.opaque, 1)
    gtk_label_set_wrap_mode(label.opaque, PANGO_WRAP_WORD_CHAR)
    return label
  }

  /// A label that wraps, and that the reader can select.
  static func text(_ text: String = "") -> Widget {
    let label = note(text)
    gtk_label_set_selectable(label.opaque, 1)
    return label
  }

  static func button(_ title: String, action: @escaping Action) -> Widget {
    let button = Widget(gtk_button_new_with_label(title.withVisibleControls))
    connect(button.pointer, "clicked", action)
    return button.aligned(vertically: GTK_ALIGN_CENTER)
  }

  /// A quiet button, whose title is its tooltip and its name.
  static func icon(_ name: String, _ title: String, action: @escaping Action) -> Widget {
    let button = Widget(gtk_button_new_from_icon_name(name + "-symbolic"))
    gtk_widget_set_tooltip_text(button.pointer, title)
    connect(button.pointer, "clicked", action)
    return button.named(title).styled("flat").styled("small").aligned(vertically: GTK_ALIGN_CENTER)
  }

  static func spinner() -> Widget {
    let spinner = Widget(gtk_spinner_new())
    gtk_spinner_start(spinner.opaque)
    return spinner
  }

  /// For a label.
  func setText(_ text: String) {
    gtk_label_set_text(opaque, text.withVisibleControls)
  }

  /// For an entry.
  var enteredText: String {
    get { String(cString: gtk_editable_get_text(opaque)) }
    nonmutating set { gtk_editable_set_text(opaque, newValue) }
  }
}

extension String {
  /// Frees a string that GLib has made.
  init(taking text: UnsafeMutablePointer<CChar>?) {
    self = text.map { String(cString: $0) } ?? ""
    g_free(text)
  }
}
