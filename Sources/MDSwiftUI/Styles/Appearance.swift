#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDView
  import SwiftUI

  /// What a host has set for the views below.
  struct Appearance {
    typealias Style<Configuration> = @MainActor (Configuration) -> AnyView

    var light = ViewTheme.light
    var dark = ViewTheme.dark
    var replacement: (@MainActor (Presentation.Row) -> AnyView?)?
    var code: Style<CodeBlockConfiguration>?
    var table: Style<TableBlockConfiguration>?
    var quote: Style<QuoteBlockConfiguration>?
    var toolCall: Style<ToolCallConfiguration>?
    var card: Style<CardConfiguration>?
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

    /// Draws each code block your own way.
    public func codeBlockStyle<Content: View>(
      @ViewBuilder _ style: @escaping @MainActor (CodeBlockConfiguration) -> Content
    ) -> some View {
      transformEnvironment(\.markdownAppearance) { $0.code = { AnyView(style($0)) } }
    }

    /// Draws each table your own way.
    public func tableBlockStyle<Content: View>(
      @ViewBuilder _ style: @escaping @MainActor (TableBlockConfiguration) -> Content
    ) -> some View {
      transformEnvironment(\.markdownAppearance) { $0.table = { AnyView(style($0)) } }
    }

    /// Draws each quote and alert your own way.
    public func quoteBlockStyle<Content: View>(
      @ViewBuilder _ style: @escaping @MainActor (QuoteBlockConfiguration) -> Content
    ) -> some View {
      transformEnvironment(\.markdownAppearance) { $0.quote = { AnyView(style($0)) } }
    }

    /// Draws each call of a tool your own way.
    public func toolCallView<Content: View>(
      @ViewBuilder _ view: @escaping @MainActor (ToolCallConfiguration) -> Content
    ) -> some View {
      transformEnvironment(\.markdownAppearance) { $0.toolCall = { AnyView(view($0)) } }
    }

    /// Draws each card your own way.
    public func cardView<Content: View>(@ViewBuilder _ view: @escaping @MainActor (CardConfiguration) -> Content)
      -> some View
    {
      transformEnvironment(\.markdownAppearance) { $0.card = { AnyView(view($0)) } }
    }
  }
#endif
