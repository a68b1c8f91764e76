import CGtk

/// GTK's own settings.
@MainActor enum Settings {
  static var prefersDarkTheme: Bool { flag("gtk-application-prefer-dark-theme") }

  /// If it is set, Tab leaves a paragraph selected behind it.
  static var selectsLabelsOnFocus: Bool {
    get { flag("gtk-label-select-on-focus") }
    set { setFlag("gtk-label-select-on-focus", to: newValue) }
  }

  private static var object: UnsafeMutablePointer<GObject>? { UnsafeMutablePointer(gtk_settings_get_default()) }

  private static func flag(_ name: String) -> Bool {
    var value = GValue()
    g_object_get_property(object, name, &value)
    return g_value_get_boolean(&value) != 0
  }

  private static func setFlag(_ name: String, to isOn: Bool) {
    var value = GValue()
    g_value_init(&value, g_type_from_name("gboolean"))
    g_value_set_boolean(&value, isOn ? 1 : 0)
    g_object_set_property(object, name, &value)
  }
}
