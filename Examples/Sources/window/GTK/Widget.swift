import CGtk

/// A GTK widget. Its parent owns it.
@MainActor struct Widget {
  let pointer: UnsafeMutablePointer<GtkWidget>

  init(_ pointer: UnsafeMutablePointer<GtkWidget>, _ classes: String...) {
    self.pointer = pointer
    for name in classes { gtk_widget_add_css_class(pointer, name) }
  }

  /// In place of GTK's casting macros.
  var opaque: OpaquePointer { OpaquePointer(pointer) }
  func cast<Class>() -> UnsafeMutablePointer<Class> { UnsafeMutablePointer(opaque) }

  static func column(_ children: [Widget] = [], spacing: Int32 = 0) -> Widget {
    box(GTK_ORIENTATION_VERTICAL, children, spacing: spacing).expanding()
  }

  static func row(_ children: [Widget], spacing: Int32 = 6) -> Widget {
    box(GTK_ORIENTATION_HORIZONTAL, children, spacing: spacing)
  }

  static func label(_ text: String) -> Widget {
    let label = Widget(gtk_label_new(text))
    gtk_label_set_xalign(label.opaque, 0)
    gtk_label_set_yalign(label.opaque, 0)
    return label
  }

  /// A label that wraps, and that the reader can select.
  static func text(_ text: String = "") -> Widget {
    let label = label(text)
    gtk_label_set_wrap(label.opaque, 1)
    gtk_label_set_wrap_mode(label.opaque, PANGO_WRAP_WORD_CHAR)
    gtk_label_set_selectable(label.opaque, 1)
    return label
  }

  static func button(_ title: String, action: @escaping @MainActor () -> Void) -> Widget {
    let button = Widget(gtk_button_new_with_label(title))
    connect(button.pointer, "clicked", action)
    return button
  }

  func styled(_ name: String) -> Widget {
    gtk_widget_add_css_class(pointer, name)
    return self
  }

  func expanding() -> Widget {
    gtk_widget_set_hexpand(pointer, 1)
    return self
  }

  func setVisible(_ isVisible: Bool) {
    gtk_widget_set_visible(pointer, isVisible ? 1 : 0)
  }

  /// Nil puts it first.
  func insert(_ child: Widget, after sibling: Widget?) {
    gtk_box_insert_child_after(cast(), child.pointer, sibling?.pointer)
  }

  func removeFromBox() {
    // GTK 4.8 keeps a pointer to a focused widget that has gone.
    let root = gtk_widget_get_root(pointer)
    if let focus = gtk_root_get_focus(root), focus == pointer || gtk_widget_is_ancestor(focus, pointer) != 0 {
      gtk_root_set_focus(root, nil)
    }
    gtk_box_remove(Widget(gtk_widget_get_parent(pointer)).cast(), pointer)
  }

  func setAccessible(_ property: GtkAccessibleProperty, to text: String) {
    var property = property
    var value = GValue()
    gtk_accessible_property_init_value(property, &value)
    g_value_set_string(&value, text)
    gtk_accessible_update_property_value(opaque, 1, &property, &value)
    g_value_unset(&value)
  }

  private static func box(_ orientation: GtkOrientation, _ children: [Widget], spacing: Int32) -> Widget {
    let box = Widget(gtk_box_new(orientation, spacing))
    for child in children { gtk_box_append(box.cast(), child.pointer) }
    return box
  }
}
