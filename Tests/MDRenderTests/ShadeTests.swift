import MDRender
import StreamMarkdown
import TestSupport
import Testing

@Suite struct ShadeTests {
  private let theme: TerminalTheme

  init() throws {
    theme = try TerminalTheme(json: ##"{"version": 1, "colors": {"codeBackground": "#303030"}}"##.utf8)
  }

  private func rows(colors: ColorDepth?, theme: TerminalTheme) -> [Substring] {
    var options = TextOptions(width: 20, colors: colors)
    options.theme = theme
    return TextStreamRenderer(options: options).output(for: "a\n```py\nif b\n\n```\nc").split(separator: "\n")
  }

  @Test func eachRowOfCodeIsFilledAndNoneIsPadded() {
    let shade = "\u{1B}[0;48;5;236m"
    let rows = rows(colors: .ansi256, theme: theme)
    #expect(rows.map { $0.hasPrefix(shade + "\u{1B}[K") } == [false, true, true, true, true, false])
    #expect(rows[2].hasSuffix("if" + shade + " b\u{1B}[0m"))
  }

  @Test func fewColorsOrNoneHaveNoShade() {
    #expect(rows(colors: .ansi16, theme: theme) == rows(colors: .ansi16, theme: .default))
    #expect(rows(colors: nil, theme: theme) == rows(colors: nil, theme: .default))
    #expect(theme.withoutColor == TerminalTheme.default.withoutColor)
  }
}
