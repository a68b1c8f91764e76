import CGtk
import Foundation
import MDRender
import MDView

extension ViewTheme {
  /// The one that suits GTK's own theme.
  @MainActor static var system: ViewTheme {
    var value = GValue()
    g_object_get_property(UnsafeMutablePointer(gtk_settings_get_default()), "gtk-application-prefer-dark-theme", &value)
    let isNamedDark = ProcessInfo.processInfo.environment["GTK_THEME"]?.hasSuffix("dark") == true
    return isNamedDark || g_value_get_boolean(&value) != 0 ? .dark : .light
  }

  @MainActor func install() {
    let alertRules = alerts.map { ".\($0.rawValue) { border-color: \($1.css); }" }
    let sheet = """
      .transcript, scrolledwindow { background: \(background.css); color: \(text.css); }
      .transcript { padding: 6px 20px 16px; }
      .nested { padding: 0; background: none; }
      .nested > :first-child { margin-top: 0; }
      .gap { margin-top: \(gap)em; }
      .quote { border-left: 3px solid \(line.css); padding-left: 10px; }
      .panel { background: \(panel.css); border-radius: 8px; padding: 8px 12px; }
      .panel textview, .panel text, .panel scrolledwindow { background: \(panel.css); }
      .cell { padding: 4px 12px; border-bottom: 1px solid \(line.css); }
      .quiet { color: \(quietText.css); }
      .failed { color: \(error.css); }
      .banner { background: \(panel.css); color: \(error.css); padding: 8px 20px; }
      .composer { padding: 10px; }
      .small { padding: 0 8px; min-height: 22px; font-size: 90%; }
      \(alertRules.joined(separator: "\n"))
      """
    let provider = gtk_css_provider_new()
    gtk_css_provider_load_from_data(provider, sheet, -1)
    gtk_style_context_add_provider_for_display(
      gdk_display_get_default(), OpaquePointer(provider), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
  }

  /// Pango's markup. The model's text is escaped.
  func markup(of runs: some Sequence<Run>, in format: Presentation.Format) -> String {
    runs.map { run in
      let look = look(of: run, in: format)
      var span = "<span foreground='\(look.color.css)' size='\(Int(look.scale * 100))%'"
      if let color = look.background { span += " background='\(color.css)'" }
      if look.isBold { span += " weight='bold'" }
      if look.isItalic { span += " style='italic'" }
      if look.isMonospaced { span += " font_family='monospace'" }
      if look.isStruck { span += " strikethrough='true'" }
      if look.rise != 0 { span += " rise='\(Int(look.rise * 10))pt'" }
      span += ">\(run.text.escaped)</span>"
      return run.link.map { "<a href='\($0.escaped)'>\(span)</a>" } ?? span
    }.joined()
  }
}

extension ViewTheme.Color {
  fileprivate var css: String { String(format: "#%06X", rgb) }
}

extension String {
  fileprivate var escaped: String {
    guard let text = g_markup_escape_text(self, -1) else { return "" }
    defer { g_free(text) }
    return String(cString: text)
  }
}
