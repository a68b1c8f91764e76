import CGtk
import MDRender
import MDView

extension ViewTheme {
  /// Pango's markup. The model's text is escaped.
  func markup(of runs: some Sequence<Run>, in format: Presentation.Format) -> String {
    runs.map { run in
      let span = "<span \(look(of: run, in: format).attributes)>\(run.text.escaped)</span>"
      return run.link.map { "<a href='\($0.escaped)'>\(span)</a>" } ?? span
    }.joined()
  }
}

extension ViewTheme.Look {
  fileprivate var attributes: String {
    var attributes = "foreground='\(color.css)' size='\(Int(scale * 100))%'"
    if let background { attributes += " background='\(background.css)'" }
    if let family = font ?? (isMonospaced ? "monospace" : nil) { attributes += " font_family='\(family.escaped)'" }
    if isBold { attributes += " weight='bold'" }
    if isItalic { attributes += " style='italic'" }
    if isStruck { attributes += " strikethrough='true'" }
    if rise != 0 { attributes += " rise='\(Int(rise * 10))pt'" }
    return attributes
  }
}

extension String {
  fileprivate var escaped: String { String(taking: g_markup_escape_text(self, -1)) }
}
