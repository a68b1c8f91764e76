#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDRender
  import MDView
  import SwiftUI

  /// The theme, the size and the font that hold where a view stands.
  @available(macOS 14, iOS 17, *)
  @MainActor struct Styling: DynamicProperty {
    /// The system's fonts set their lines about this far apart by themselves.
    private static let naturalLineHeight = 1.2

    @Environment(\.markdownAppearance) var appearance
    @Environment(\.colorScheme) private var scheme
    @Environment(\.font) private var hostFont
    /// A metric is rounded, so one of 1 would lose most sizes.
    @ScaledMetric private var percent: CGFloat = 100

    var theme: ViewTheme { scheme == .dark ? appearance.dark : appearance.light }
    /// That of body text, with the reader's own scaling.
    var size: CGFloat { (theme.baseSize.map { CGFloat($0) } ?? Platform.bodySize) * percent / 100 }
    var bodyFont: Font { hostFont ?? font(family: theme.font, scale: 1) }
    var lineSpacing: CGFloat { points(max(0, theme.lineHeight - Self.naturalLineHeight)) }

    /// From a length in the size of body text.
    func points(_ length: Double) -> CGFloat { size * CGFloat(length) }

    func surface(_ color: ViewTheme.Color) -> some View {
      RoundedRectangle(cornerRadius: points(theme.cornerRadius)).fill(Color(color))
    }

    func text(of row: Presentation.Row) -> Text { text(row.runs, in: row.format) }

    func text(_ runs: some Sequence<Run>, in format: Presentation.Format) -> Text {
      let (theme, bodyFont) = (theme, bodyFont)
      var string = AttributedString()
      for run in runs {
        let look = theme.look(of: run, in: format)
        let base = theme.inheritsFont(look, in: format) ? bodyFont : font(family: look.font, scale: look.scale)
        var attributes = AttributeContainer()
        attributes.swiftUI.font = base.varied(as: look, hasCodeFont: theme.codeFont != nil)
        attributes.swiftUI.foregroundColor = theme.ownColor(of: look).map { Color($0) }
        attributes.swiftUI.backgroundColor = look.background.map { Color($0) }
        attributes.swiftUI.baselineOffset = look.rise == 0 ? nil : points(look.rise)
        attributes.swiftUI.underlineStyle = look.isUnderlined ? .single : nil
        attributes.swiftUI.strikethroughStyle = look.isStruck ? .single : nil
        attributes.link = run.link.flatMap { URL(string: $0) }
        string.append(AttributedString(run.text, attributes: attributes))
      }
      return Text(string)
    }

    private func font(family: String?, scale: Double) -> Font {
      family.map { Font.custom($0, fixedSize: points(scale)) } ?? Font.system(size: points(scale))
    }
  }

  extension Font {
    fileprivate func varied(as look: ViewTheme.Look, hasCodeFont: Bool) -> Font {
      var font = self
      if look.isMonospaced, !hasCodeFont { font = font.monospaced() }
      if look.isBold { font = font.weight(.semibold) }
      return look.isItalic ? font.italic() : font
    }
  }

  extension Color {
    init(_ color: ViewTheme.Color) {
      self.init(red: color.red, green: color.green, blue: color.blue)
    }
  }
#endif
