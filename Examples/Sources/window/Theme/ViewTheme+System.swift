import CGtk
import Foundation
import MDView

extension ViewTheme {
  /// The one that suits GTK's own theme.
  @MainActor static var system: ViewTheme {
    let isNamedDark = ProcessInfo.processInfo.environment["GTK_THEME"]?.hasSuffix("dark") == true
    return isNamedDark || Settings.prefersDarkTheme ? .dark : .light
  }

  /// The size of body text, in pixels.
  @MainActor var textSize: Double { baseSize.map { $0 * 96 / 72 } ?? Self.systemTextSize }

  /// The greatest width of a line, in pixels.
  @MainActor var lineWidth: Int32 { Int32(measure * textSize) }

  @MainActor private static let systemTextSize = measureSystemText()

  @MainActor private static func measureSystemText() -> Double {
    let label = Widget(gtk_label_new(nil))
    defer { g_object_unref(g_object_ref_sink(label.pointer)) }
    let font = pango_context_get_font_description(gtk_widget_get_pango_context(label.pointer))
    let size = Double(pango_font_description_get_size(font)) / Double(PANGO_SCALE)
    return pango_font_description_get_size_is_absolute(font) != 0 ? size : size * 96 / 72
  }
}

extension ViewTheme.Color {
  var css: String { String(format: "#%06X", rgb) }
}
