import CGtk

/// A GTK widget. Its parent owns it.
@MainActor struct Widget {
  let pointer: UnsafeMutablePointer<GtkWidget>

  init(_ pointer: UnsafeMutablePointer<GtkWidget>) {
    self.pointer = pointer
  }

  /// In place of GTK's casting macros.
  var opaque: OpaquePointer { OpaquePointer(pointer) }
  func cast<Class>() -> UnsafeMutablePointer<Class> { UnsafeMutablePointer(opaque) }

  var isVisible: Bool {
    get { gtk_widget_get_visible(pointer) != 0 }
    nonmutating set { gtk_widget_set_visible(pointer, newValue ? 1 : 0) }
  }

  var holdsFocus: Bool {
    guard let root = gtk_widget_get_root(pointer), let focus = gtk_root_get_focus(root) else { return false }
    return focus == pointer || gtk_widget_is_ancestor(focus, pointer) != 0
  }

  func styled(_ name: String) -> Widget {
    setStyle(name, true)
    return self
  }

  func expanding() -> Widget {
    gtk_widget_set_hexpand(pointer, 1)
    return self
  }

  func aligned(_ horizontal: GtkAlign = GTK_ALIGN_FILL, vertically vertical: GtkAlign = GTK_ALIGN_FILL) -> Widget {
    gtk_widget_set_halign(pointer, horizontal)
    gtk_widget_set_valign(pointer, vertical)
    return self
  }

  func enabled(_ isEnabled: Bool) -> Widget {
    gtk_widget_set_sensitive(pointer, isEnabled ? 1 : 0)
    return self
  }

  func hidden() -> Widget {
    isVisible = false
    return self
  }

  /// For a screen reader.
  func named(_ name: String) -> Widget {
    setAccessible(GTK_ACCESSIBLE_PROPERTY_LABEL, to: name)
    return self
  }

  func setStyle(_ name: String, _ isOn: Bool) {
    if isOn { gtk_widget_add_css_class(pointer, name) } else { gtk_widget_remove_css_class(pointer, name) }
  }

  func setAccessible(_ property: GtkAccessibleProperty, to text: String) {
    var property = property
    var value = GValue()
    gtk_accessible_property_init_value(property, &value)
    g_value_set_string(&value, text)
    gtk_accessible_update_property_value(opaque, 1, &property, &value)
    g_value_unset(&value)
  }

  /// From its top to its bottom, within an ancestor. Nil if it is folded away.
  func span(in ancestor: Widget) -> ClosedRange<Double>? {
    var bounds = graphene_rect_t()
    guard gtk_widget_get_mapped(pointer) != 0 else { return nil }
    guard gtk_widget_compute_bounds(pointer, ancestor.pointer, &bounds) != 0 else { return nil }
    return Double(bounds.origin.y)...Double(bounds.origin.y + bounds.size.height)
  }
}
