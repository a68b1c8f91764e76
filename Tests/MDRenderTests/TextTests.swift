import MDRender
import StreamMarkdown
import TestSupport
import Testing

@Suite struct TextTests {
  @Test(arguments: [
    ("- one two three four five", "• one two three four\n  five\n"),
    ("あいうえおかきくけこ。さ", "あいうえおかきくけ\nこ。さ\n"),
    ("see https://a.example/a/very/long/path now", "see\nhttps://a.example/a/very/long/path\nnow\n"),
    ("👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬", "👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬👩‍🔬\n👩‍🔬\n"),
    ("|Conveyance|Destination|\n|-|-|\n|ferry|island|", "Conveyance: ferry\nDestination: island\n"),
  ])
  func wrapsByDisplayWidth(text: String, rows: String) {
    #expect(plain(text, width: 20) == rows)
  }

  @Test func outputDoesNotDependOnTheCut() {
    let fault = AwkwardMarkdown.firstFault(among: 150) { text, seed in
      let renderer = TextStreamRenderer(options: TextOptions(width: 12 + seed % 40, colors: .ansi16))
      return renderer.output(for: text.cut(every: 3)) == renderer.output(for: text) ? nil : "the rows differ"
    }
    #expect(fault == nil)
  }

  @Test func aHostCanReplaceAKindOfBlock() {
    var options = TextOptions()
    options.replacements = [BlockReplacement(where: { $0 == .quote }) { [Run("\($0.children.count) quoted")] }]
    #expect(TextStreamRenderer(options: options).output(for: "> a\n>\n> b\n\nc".cut(every: 1)) == "2 quoted\n\nc\n")
  }

  @Test func runsCarryStyleLinkTokenAndLevel() {
    let runs = RunBuilder().runs(of: firstBlock(of: "## A **b** [c](http://b.example/d) d"))
    #expect(runs.map(\.text) == ["A ", "b", " ", "c", " d"])
    #expect(runs[1].style == .strong && runs[3].link == "http://b.example/d" && runs[0].headingLevel == 2)
    #expect(
      RunBuilder().runs(of: firstBlock(of: "```c\nreturn 1;\n```")).map(\.token) == [.keyword, nil, .number, nil])
    #expect(RunBuilder().runs(of: firstBlock(of: "[a](javascript:b)")) == [Run("a"), Run(" (javascript:b)")])
  }

  @Test(arguments: [(ColorDepth.trueColor, "38;2;59;110;165"), (.ansi256, "38;5;61"), (.ansi16, "94")])
  func aThemeStepsDownToTheTerminalsColours(depth: ColorDepth, code: String) {
    var options = TextOptions(colors: depth)
    options.theme = .light
    #expect(TextStreamRenderer(options: options).output(for: "### A") == "\u{1B}[1;\(code)mA\u{1B}[0m\n")
  }

  @Test func aThemeFileOfVersion1IsRead() throws {
    let file =
      #"{"version": 1, "base": "ascii", "colors": {"accent": "red"}, "styles": {"strong": {"bold": false, "color": 208}}, "glyphs": {"bullets": ["→"]}}"#
    var options = TextOptions(colors: .ansi256)
    options.theme = try TerminalTheme(json: ("\u{FEFF}" + file).utf8)
    #expect(
      TextStreamRenderer(options: options).output(for: "- **a**") == "\u{1B}[31m→\u{1B}[0m \u{1B}[38;5;208ma\u{1B}[0m\n"
    )
  }

  @Test func aThemeFilesMistakesAreNamedByKey() {
    let file = #"{"version": 2, "styles": {"lnik": {}, "code": {"color": "teal"}}, "glyphs": {"line": "\u001b"}}"#
    let error = #expect(throws: TerminalTheme.FormatError.self) { try TerminalTheme(json: file.utf8) }
    #expect(
      error?.mistakes.map { $0.prefix { $0 != ":" } } == ["version", "styles.lnik", "styles.code.color", "glyphs.line"])
  }
}
