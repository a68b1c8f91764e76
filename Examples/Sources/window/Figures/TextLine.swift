import CGtk
import MDView

/// A line of text in one font, to measure and to draw.
final class TextLine {
  /// Without hinting, so that a text has the same measures at every scale.
  @MainActor private static let context: OpaquePointer? = {
    let context = pango_font_map_create_context(pango_cairo_font_map_get_default())
    let options = cairo_font_options_create()
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
    pango_cairo_context_set_font_options(context, options)
    cairo_font_options_destroy(options)
    pango_context_set_round_glyph_positions(context, 0)
    return context
  }()

  let layout: OpaquePointer?

  @MainActor init(_ text: String, family: String, size: Double, isItalic: Bool = false, isBold: Bool = false) {
    let font = pango_font_description_new()
    pango_font_description_set_family(font, family)
    pango_font_description_set_absolute_size(font, size * Double(PANGO_SCALE))
    pango_font_description_set_style(font, isItalic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)
    pango_font_description_set_weight(font, isBold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL)
    layout = pango_layout_new(Self.context)
    pango_layout_set_font_description(layout, font)
    pango_layout_set_text(layout, text, -1)
    pango_font_description_free(font)
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(layout))
  }

  /// The heights are those of its ink.
  var metrics: Formula.Metrics {
    func pixels(_ units: Int32) -> Double { Double(units) / Double(PANGO_SCALE) }
    var ink = PangoRectangle()
    var line = PangoRectangle()
    pango_layout_get_extents(layout, &ink, &line)
    let baseline = pango_layout_get_baseline(layout)
    return Formula.Metrics(
      width: pixels(line.width), ascent: pixels(baseline - ink.y), descent: pixels(ink.y + ink.height - baseline),
      leftOverhang: pixels(-ink.x), rightOverhang: pixels(ink.x + ink.width - line.width))
  }
}
