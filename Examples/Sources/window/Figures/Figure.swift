import CGtk

/// Something drawn with Cairo, in the colour of the text, that adapts to a width.
@MainActor protocol Figure: Sendable {
  /// In less room than this, it scrolls.
  var minimumWidth: Double { get }
  func height(atWidth width: Double) -> Double
  func draw(on canvas: Canvas, width: Double)
}

extension Figure {
  func makeWidget() -> Widget {
    let area = Widget(gtk_drawing_area_new())
    let draw: GtkDrawingAreaDrawFunc = { area, context, width, _, data in
      var color = GdkRGBA()
      gtk_style_context_get_color(gtk_widget_get_style_context(UnsafeMutablePointer(OpaquePointer(area))), &color)
      let figure = Carried<any Figure>.value(at: data)
      // It stays on this thread.
      nonisolated(unsafe) let canvas = Canvas(context: context, color: color)
      MainActor.assumeIsolated { figure?.draw(on: canvas, width: Double(width)) }
    }
    gtk_drawing_area_set_draw_func(area.cast(), draw, Carried<any Figure>.pointer(to: self), releaseCarried)
    let least = Int32(minimumWidth.rounded(.up))
    let fitted = area.sized(minimumWidth: { least }, height: { Int32(height(atWidth: Double($0)).rounded(.up)) })
    return fitted.scrollingSideways()
  }
}

struct Canvas {
  let context: OpaquePointer?
  let color: GdkRGBA

  func setOpacity(_ opacity: Double) {
    cairo_set_source_rgba(context, Double(color.red), Double(color.green), Double(color.blue), opacity)
  }

  /// From the left end of its baseline.
  func draw(_ line: TextLine, x: Double, y: Double) {
    cairo_move_to(context, x, y)
    pango_cairo_show_layout_line(context, pango_layout_get_line_readonly(line.layout, 0))
  }
}
