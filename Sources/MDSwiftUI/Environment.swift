#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import SwiftUI

  /// What a host has set for the views below.
  struct Appearance {
    var light = ViewTheme.light
    var dark = ViewTheme.dark
    var replacement: @MainActor (Presentation.Row) -> AnyView? = { _ in nil }

    func theme(for scheme: ColorScheme) -> ViewTheme { scheme == .dark ? dark : light }
  }

  private struct AppearanceKey: EnvironmentKey {
    static var defaultValue: Appearance { Appearance() }
  }

  extension EnvironmentValues {
    var markdownAppearance: Appearance {
      get { self[AppearanceKey.self] }
      set { self[AppearanceKey.self] = newValue }
    }
  }

  extension View {
    /// Sets the themes of the markdown views within this one.
    public func markdownTheme(light: ViewTheme, dark: ViewTheme) -> some View {
      transformEnvironment(\.markdownAppearance) { appearance in
        appearance.light = light
        appearance.dark = dark
      }
    }

    /// Puts your own view in place of any row. Return nil for a row that should look as usual.
    public func markdownRow(_ replacement: @escaping @MainActor (Presentation.Row) -> AnyView?) -> some View {
      transformEnvironment(\.markdownAppearance) { $0.replacement = replacement }
    }
  }

  extension Color {
    init(_ color: ViewTheme.Color) {
      self.init(red: color.red, green: color.green, blue: color.blue)
    }
  }
#endif
