import CGtk
import MDDiagram

/// Carries a drawing through C.
private final class Picture: Sendable {
  let drawing: Diagram.Drawing

  init(_ drawing: Diagram.Drawing) {
    self.drawing = drawing
  }

  func draw(with context: OpaquePointer?, in color: GdkRGBA) {
    func use(opacity: Double) {
      cairo_set_source_rgba(context, Double(color.red), Double(color.green), Double(color.blue), opacity)
    }
    for path in drawing.paths {
      cairo_new_path(context)
      for point in path.points { cairo_line_to(context, point.x, point.y) }
      if path.isClosed { cairo_close_path(context) }
      use(opacity: path.fillOpacity)
      cairo_fill_preserve(context)
      use(opacity: path.strokeOpacity)
      cairo_set_line_width(context, path.lineWidth)
      cairo_set_dash(context, [4], path.isDashed ? 1 : 0, 0)
      cairo_stroke(context)
    }
    use(opacity: 1)
    for text in drawing.texts { draw(text, with: context) }
  }

  private func draw(_ text: Diagram.Drawing.Text, with context: OpaquePointer?) {
    let layout = pango_cairo_create_layout(context)
    let font = pango_font_description_from_string("sans \(Int(text.fontSize))px")
    pango_layout_set_font_description(layout, font)
    pango_layout_set_text(layout, text.string, -1)
    var width: Int32 = 0
    var height: Int32 = 0
    pango_layout_get_pixel_size(layout, &width, &height)
    cairo_move_to(
      context, text.position.x - (text.isCentered ? Double(width) / 2 : 0), text.position.y - Double(height) / 2)
    pango_cairo_show_layout(context, layout)
    pango_font_description_free(font)
    g_object_unref(UnsafeMutableRawPointer(layout))
  }
}

extension Widget {
  /// It scrolls sideways if it is wider than the window.
  static func picture(of drawing: Diagram.Drawing) -> Widget {
    let area = Widget(gtk_drawing_area_new())
    gtk_drawing_area_set_content_width(area.cast(), Int32(drawing.width))
    gtk_drawing_area_set_content_height(area.cast(), Int32(drawing.height))
    let draw: GtkDrawingAreaDrawFunc = { area, context, _, _, data in
      var color = GdkRGBA()
      gtk_style_context_get_color(gtk_widget_get_style_context(UnsafeMutablePointer(OpaquePointer(area))), &color)
      if let data { Unmanaged<Picture>.fromOpaque(data).takeUnretainedValue().draw(with: context, in: color) }
    }
    gtk_drawing_area_set_draw_func(area.cast(), draw, Unmanaged.passRetained(Picture(drawing)).toOpaque()) { data in
      if let data { Unmanaged<Picture>.fromOpaque(data).release() }
    }
    let scroller = Widget(gtk_scrolled_window_new())
    gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER)
    gtk_scrolled_window_set_child(scroller.opaque, area.pointer)
    return scroller
  }
}
