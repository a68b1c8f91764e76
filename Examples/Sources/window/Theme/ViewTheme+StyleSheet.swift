import CGtk
import MDView

extension ViewTheme {
  /// Pango multiplies the font's own line, which is about this many times its size.
  private static let fontLineHeight = 1.2

  @MainActor func install() {
    let provider = gtk_css_provider_new()
    gtk_css_provider_load_from_data(provider, [page, blocks, controls, cards].joined(separator: "\n"), -1)
    gtk_style_context_add_provider_for_display(
      gdk_display_get_default(), OpaquePointer(provider), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
  }

  @MainActor private var page: String {
    """
    .chat { background: \(background.css); color: \(text.css); font-size: \(textSize)px; }
    \(font.map { ".chat { font-family: '\($0)'; }" } ?? "")
    .transcript { padding: 0 16px 12px; }
    .history { min-height: 5.5em; }
    .prose { line-height: \(lineHeight / Self.fontLineHeight); }
    .gap { margin-top: \(gap)em; }
    .wide-gap { margin-top: \(wideGap)em; }
    .nested > :first-child { margin-top: 0; }
    .quiet { color: \(quietText.css); }
    .failed { color: \(error.css); }
    .caption { font-size: 85%; }
    .match { outline: 3px solid \(match.css); }
    .current-match { outline: 3px solid \(currentMatch.css); }
    """
  }

  private var blocks: String {
    """
    .quote { border-left: 3px solid \(line.css); padding-left: 0.8em; }
    \(alerts.map { ".\($0.rawValue) { border-color: \($1.css); }" }.joined(separator: "\n"))
    .panel, .bubble, .card { border-radius: \(cornerRadius)em; padding: 0.55em 0.9em; }
    .panel { background: \(panel.css); }
    .user { background: \(userBubble?.css ?? "none"); margin-left: 2.5em; }
    .agent { background: \(agentBubble?.css ?? "none"); margin-right: 2.5em; }
    .verbatim { font-family: '\(codeFont ?? "monospace")'; font-size: 88%; }
    .table-cell { padding: 5px 9px; border-bottom: 1px solid \(line.css); }
    .sideways scrollbar { background: none; border: none; padding-top: 6px; }
    .sideways slider { background: alpha(\(quietText.css), 0.5); min-height: 6px; margin: 0; border: none; }
    """
  }

  private var controls: String {
    """
    button.small { padding: 2px 5px; min-height: 20px; min-width: 16px; color: \(quietText.css); }
    button.small:not(.round) image { -gtk-icon-size: 1em; }
    button.small:disabled { opacity: 0.5; }
    button.primary:not(:disabled) { background: \(accent.css); color: \(onAccent.css); border-color: transparent; }
    button.round { border-radius: 99px; padding: 7px; min-width: 18px; min-height: 18px; }
    button.jump { background: \(background.css); border: 1px solid \(line.css); margin: 10px; }
    .dock { padding: 0 12px 12px; }
    .search-bar { padding: 8px 12px; }
    .composer { border: 1px solid \(line.css); border-radius: \(cornerRadius * 2)em; padding: 4px; }
    .composer:focus-within { border-color: \(accent.css); }
    .composer textview, .composer text { background: none; color: \(text.css); }
    .chip { border: 1px solid \(line.css); border-radius: \(cornerRadius)em; padding: 2px 8px; }
    """
  }

  private var cards: String {
    """
    .card { border: 1px solid \(line.css); padding: 0.9em; }
    button.star { font-size: 140%; padding: 0 3px; color: \(accent.css); }
    .current-step { color: \(accent.css); font-weight: bold; }
    """
  }
}
