import CGtk

extension Widget {
  static func column(_ children: [Widget] = [], spacing: Int32 = 0) -> Widget {
    box(GTK_ORIENTATION_VERTICAL, children, spacing: spacing).expanding()
  }

  static func row(_ children: [Widget] = [], spacing: Int32 = 6) -> Widget {
    box(GTK_ORIENTATION_HORIZONTAL, children, spacing: spacing)
  }

  /// Nil puts it first.
  func insert(_ child: Widget, after sibling: Widget?) {
    gtk_box_insert_child_after(cast(), child.pointer, sibling?.pointer)
  }

  func setChildren(_ children: [Widget]) {
    while let old = gtk_widget_get_first_child(pointer) { Widget(old).removeFromBox() }
    for child in children { gtk_box_append(cast(), child.pointer) }
  }

  func removeFromBox() {
    // GTK 4.8 keeps a pointer to a focused widget that has gone.
    if holdsFocus { gtk_root_set_focus(gtk_widget_get_root(pointer), nil) }
    gtk_box_remove(Widget(gtk_widget_get_parent(pointer)).cast(), pointer)
  }

  private static func box(_ orientation: GtkOrientation, _ children: [Widget], spacing: Int32) -> Widget {
    let box = Widget(gtk_box_new(orientation, spacing))
    box.setChildren(children)
    return box
  }
}
