import CGtk

/// Lays out one child, whose height follows from the width. GTK has no container that limits a width, and its scrolled
/// window does not ask for the height at a width.
private struct Layout: Sendable {
  static let key = "layout"
  /// What GTK itself takes for a width with no limit.
  static let unlimitedWidth: Int32 = 1 << 20

  let child: Widget
  let minimumWidth: @MainActor () -> Int32
  let childWidth: @MainActor (_ width: Int32) -> Int32
  let height: @MainActor (_ childWidth: Int32) -> Int32

  static func of(_ widget: UnsafeMutablePointer<GtkWidget>?) -> Layout? {
    Carried<Layout>.value(at: g_object_get_data(UnsafeMutablePointer(OpaquePointer(widget)), key))
  }

  @MainActor func size(along orientation: GtkOrientation, given other: Int32) -> Int32 {
    if orientation == GTK_ORIENTATION_HORIZONTAL { return minimumWidth() }
    return height(childWidth(other < 0 ? Self.unlimitedWidth : other))
  }

  @MainActor func allocate(width: Int32, height: Int32) {
    guard child.isVisible else { return }
    let inner = max(childWidth(width), child.minimumWidth)
    var place = GtkAllocation(x: max(0, width - inner) / 2, y: 0, width: inner, height: height)
    gtk_widget_size_allocate(child.pointer, &place, -1)
  }
}

extension Widget {
  var minimumWidth: Int32 {
    var width: Int32 = 0
    gtk_widget_measure(pointer, GTK_ORIENTATION_HORIZONTAL, -1, &width, nil, nil, nil)
    return width
  }

  func height(atWidth width: Int32) -> Int32 {
    var height: Int32 = 0
    gtk_widget_measure(pointer, GTK_ORIENTATION_VERTICAL, max(width, minimumWidth), nil, &height, nil, nil)
    return height
  }

  /// In the middle of the room that it has, and no wider than a limit.
  func limited(to limit: Int32) -> Widget {
    sized(minimumWidth: { minimumWidth }, childWidth: { min($0, limit) }, height: height(atWidth:))
  }

  /// It shrinks as far as it can, and then scrolls, with a bar that stays in sight.
  func scrollingSideways() -> Widget {
    let scroller = Widget(gtk_scrolled_window_new())
    gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER)
    gtk_scrolled_window_set_overlay_scrolling(scroller.opaque, 0)
    gtk_scrolled_window_set_child(scroller.opaque, limited(to: .max).pointer)
    let bar = Widget(gtk_scrolled_window_get_hscrollbar(scroller.opaque))
    return scroller.styled("sideways").sized(minimumWidth: { scroller.minimumWidth }) { width in
      height(atWidth: width) + (minimumWidth > width ? bar.height(atWidth: width) : 0)
    }
  }

  /// Within a new widget that has these measures.
  func sized(
    minimumWidth: @escaping @MainActor () -> Int32, childWidth: @escaping @MainActor (Int32) -> Int32 = { $0 },
    height: @escaping @MainActor (Int32) -> Int32
  ) -> Widget {
    let measure: GtkCustomMeasureFunc = { widget, orientation, other, minimum, natural, _, _ in
      let layout = Layout.of(widget)
      let size = MainActor.assumeIsolated { layout?.size(along: orientation, given: other) ?? 0 }
      minimum?.pointee = size
      natural?.pointee = size
    }
    let allocate: GtkCustomAllocateFunc = { widget, width, height, _ in
      let layout = Layout.of(widget)
      MainActor.assumeIsolated { layout?.allocate(width: width, height: height) }
    }
    let holder = Widget.column([self])
    let layout = Layout(child: self, minimumWidth: minimumWidth, childWidth: childWidth, height: height)
    g_object_set_data_full(holder.cast(), Layout.key, Carried.pointer(to: layout), releaseCarried)
    let manager = gtk_custom_layout_new({ _ in GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH }, measure, allocate)
    gtk_widget_set_layout_manager(holder.pointer, manager)
    return holder
  }
}
