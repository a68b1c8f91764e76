import CGtk

/// Scrolls a column up and down, and tells each time that GTK has laid it out.
@MainActor final class Scroller {
  let widget = Widget(gtk_scrolled_window_new())
  /// Called before the frame is painted, so that a new position shows with no jump.
  var onLayout: Action = {}
  /// Called when anything but ``scroll(to:)`` moves it.
  var onScroll: Action = {}

  private let adjustment: UnsafeMutablePointer<GtkAdjustment>?
  private var isScrollingItself = false

  init(_ content: Widget) {
    gtk_scrolled_window_set_policy(widget.opaque, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_child(widget.opaque, content.pointer)
    gtk_widget_set_vexpand(widget.pointer, 1)
    adjustment = gtk_scrolled_window_get_vadjustment(widget.opaque)
    connect(adjustment, "value-changed") { [unowned self] in if !isScrollingItself { onScroll() } }
    connect(widget.pointer, "realize") { [unowned self] in
      connect(UnsafeMutableRawPointer(gtk_widget_get_frame_clock(widget.pointer)), "layout") { self.onLayout() }
    }
  }

  var top: Double { gtk_adjustment_get_value(adjustment) }
  var pageHeight: Double { gtk_adjustment_get_page_size(adjustment) }
  var contentHeight: Double { gtk_adjustment_get_upper(adjustment) }
  var heightBelow: Double { contentHeight - pageHeight - top }

  func scroll(to top: Double) {
    isScrollingItself = true
    gtk_adjustment_set_value(adjustment, top)
    isScrollingItself = false
  }

  /// As the reader would.
  func turn(pages: Double) {
    gtk_adjustment_set_value(adjustment, top + pages * pageHeight)
  }

  func requestLayout() {
    gtk_widget_queue_allocate(widget.pointer)
  }
}
