import CGtk

/// A field that grows with its lines, and then scrolls.
@MainActor final class TextArea {
  let widget = Widget(gtk_scrolled_window_new()).expanding().aligned(vertically: GTK_ALIGN_CENTER)
  var onEnter: Action = {}

  private let view = Widget(gtk_text_view_new())
  /// While an input method composes a word, Enter is its key.
  private var isComposing = false

  init(name: String) {
    gtk_text_view_set_wrap_mode(view.named(name).cast(), GTK_WRAP_WORD_CHAR)
    gtk_text_view_set_accepts_tab(view.cast(), 0)
    gtk_text_view_set_left_margin(view.cast(), 8)
    gtk_widget_set_margin_top(widget.pointer, 6)
    gtk_widget_set_margin_bottom(widget.pointer, 6)
    gtk_scrolled_window_set_policy(widget.opaque, GTK_POLICY_EXTERNAL, GTK_POLICY_EXTERNAL)
    gtk_scrolled_window_set_propagate_natural_height(widget.opaque, 1)
    gtk_scrolled_window_set_max_content_height(widget.opaque, 180)
    gtk_scrolled_window_set_child(widget.opaque, view.pointer)
    connect(view.pointer, "preedit-changed") { [unowned self] text in
      isComposing = UnsafePointer<CChar>(bitPattern: text)?.pointee ?? 0 != 0
    }
    view.addShortcut("Return|KP_Enter", when: { [unowned self] in !isComposing }, { [unowned self] in onEnter() })
  }

  var value: String {
    get {
      var start = GtkTextIter()
      var end = GtkTextIter()
      gtk_text_buffer_get_bounds(buffer, &start, &end)
      return String(taking: gtk_text_buffer_get_text(buffer, &start, &end, 0))
    }
    set { gtk_text_buffer_set_text(buffer, newValue, -1) }
  }

  func focus() {
    gtk_widget_grab_focus(view.pointer)
  }

  private var buffer: UnsafeMutablePointer<GtkTextBuffer>? { gtk_text_view_get_buffer(view.cast()) }
}
