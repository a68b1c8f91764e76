import MDRender
import StreamMarkdown
import TestSupport
import Testing

@Suite struct PainterTests {
  private struct Terminal {
    var stream: MarkdownStream
    var painter: TerminalPainter
    var screen: Screen

    init(columns: Int, rows: Int, stream: MarkdownStream = MarkdownStream()) {
      self.stream = stream
      painter = TerminalPainter(columns: columns, rows: rows)
      screen = Screen(columns: columns, rows: rows)
    }

    mutating func send(_ pieces: [[UInt8]]) {
      for piece in pieces {
        stream.append(piece)
        screen.write(painter.render(stream))
      }
    }

    mutating func finish() {
      stream.finish()
      screen.write(painter.render(stream))
    }
  }

  private static let extras = [
    "\u{1B}[2J", "&#27;]0;t&#7;", "[a](http://b/\u{1B}\\)", "`\u{9B}6n`", "$\u{1B}c$", "[^\u{9D}]", "```\u{1B}M",
    "**東京の夜**と*京都*、🚲で行く`道`。한국어 ~~말~~ e\u{301}t\u{301}e", "|名前|🚲|\n|-|-:|\n|**東京**と大阪|[道](https://a.example)|",
    "น้ำตาลที่**หวาน**มากที่สุดในโลกนี้ก็คือน้ำผึ้ง", "```py\nprint('東京 🚲', 1)\t# 長い長い長い長い注釈です",
  ]

  /// The controls are also the proof that no sequence but the painter's own reaches a terminal.
  @Test func theScreenEndsAsThePipesRendererWouldLeaveIt() {
    let fault = AwkwardMarkdown.firstFault(among: 200) { document, seed in
      let text = document + "\n\n" + Self.extras[seed % Self.extras.count]
      let columns = 14 + seed % 30
      // A definition cannot reach rows that have been printed.
      var live = Terminal(columns: columns, rows: 3 + seed % 6, stream: MarkdownStream(definitions: .laterText))
      live.painter.status = "thinking"
      live.send(text.cut(every: 1 + seed % 5))
      live.finish()
      var renderer = TextStreamRenderer(options: TextOptions(width: columns, colors: .ansi16))
      var whole = Screen(columns: columns, rows: 100)
      whole.write(renderer.render(live.stream).replacing("\n", with: "\r\n"))
      return live.screen.faults.first ?? difference(live.screen, whole)
    }
    #expect(fault == nil)
  }

  @Test func eachFrameIsWhatAFreshPainterWouldShow() {
    let fault = AwkwardMarkdown.firstFault(among: 80) { document, seed in
      let text = document + "\n\n" + Self.extras[seed % Self.extras.count]
      let empty = Terminal(columns: 14 + seed % 30, rows: 400, stream: MarkdownStream(definitions: .laterText))
      var live = empty
      for piece in text.cut(every: 1 + seed % 5) {
        live.send([piece])
        var fresh = empty
        fresh.screen.write(fresh.painter.render(live.stream))
        if let fault = live.screen.faults.first ?? difference(live.screen, fresh.screen) { return fault }
      }
      return nil
    }
    #expect(fault == nil)
  }

  @Test(arguments: [
    ("", "- item\n", "- "), ("", "words and ", ""), ("```\n", "x\n", ""), ("|a|\n|-|\n", "|b|\n", "|"),
    ("```\n", "0123456789", " "), ("**", "bold and ", ""),
  ])
  func theNewestWordIsVisibleInABlockTallerThanTheScreen(head: String, unit: String, lead: String) {
    var terminal = Terminal(columns: 30, rows: 6)
    terminal.send((head + String(repeating: unit, count: 500) + lead + "newest").cut(every: 16))
    #expect(terminal.screen.visible.contains("newest"))
  }

  @Test func textAfterABracketIsPrintedForGoodAsItComes() {
    var terminal = Terminal(columns: 30, rows: 6)
    terminal.send(("Dear [Your Name],\n\n" + String(repeating: "More.\n\n", count: 20)).cut(every: 4))
    #expect(terminal.painter.written?.blockCount == 21)
    #expect(terminal.screen.history.hasPrefix("Dear [Your Name],"))
  }

  @Test(arguments: [Dialect.gfm, .chat], [false, true])
  func theAddressOfALateDefinitionIsShownOnce(dialect: Dialect, releases: Bool) {
    var terminal = Terminal(columns: 40, rows: 6, stream: MarkdownStream(dialect: dialect))
    for piece in "See [a].\n\nMore.\n\n[a]: https://b.example\n\nEnd.".cut(every: 4) {
      terminal.send([piece])
      if releases { terminal.stream.releaseBlocks(before: terminal.painter.written?.blockCount ?? 0) }
    }
    terminal.finish()
    #expect(terminal.screen.history.ranges(of: "[a]: https://b.example").count == 1)
  }

  @Test func aDefinitionThatRevisesALongParagraphLosesAndRepeatsNoWord() {
    let words = (0..<300).map { "w\($0)" }
    var terminal = Terminal(columns: 40, rows: 6)
    let text = "[1] and [1]\n" + words.map { "*\($0)*\n" }.joined() + "[1]: https://b.example\n\n"
    terminal.send(text.cut(every: 7))
    terminal.finish()
    #expect(terminal.screen.history.split(separator: "\n").filter { $0.hasPrefix("w") }.map(String.init) == words)
  }

  @Test func theOpenParagraphIsWrappedAgainAfterAResize() {
    var terminal = Terminal(columns: 40, rows: 10)
    terminal.send("one two three four five six".cut(every: 4))
    terminal.screen.write(terminal.painter.clear())
    terminal.painter.resize(columns: 14, rows: 10)
    terminal.send([[]])
    #expect(terminal.screen.history == "one two three\nfour five six")
  }

  @Test func withoutAPreviewOnlyFinishedRowsShow() {
    var terminal = Terminal(columns: 40, rows: 10)
    terminal.painter.showsPreview = false
    terminal.send("One.\n\nTwo".cut(every: 2))
    #expect(terminal.screen.history == "One.")
    terminal.painter.showsPreview = true
    terminal.send([[]])
    #expect(terminal.screen.history == "One.\n\nTwo")
  }

  private func difference(_ screen: Screen, _ expected: Screen) -> String? {
    screen.styledHistory == expected.styledHistory
      ? nil : "\(screen.styledHistory)\nshould be\n\(expected.styledHistory)"
  }
}
