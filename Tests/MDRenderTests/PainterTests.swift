import MDRender
import StreamMarkdown
import TestSupport
import Testing

@Suite struct PainterTests {
  private func screen(after pieces: [[UInt8]], columns: Int, rows: Int, finishing: Bool = true) -> Screen {
    var (stream, screen) = (MarkdownStream(definitions: .laterText), Screen(columns: columns, rows: rows))
    var painter = TerminalPainter(columns: columns, rows: rows)
    painter.status = finishing ? "thinking" : nil
    for piece in pieces {
      stream.append(piece)
      screen.write(painter.render(stream))
    }
    guard finishing else { return screen }
    stream.finish()
    screen.write(painter.render(stream))
    return screen
  }

  /// The controls are also the proof that no sequence but the painter's own reaches a terminal.
  @Test func theScreenEndsAsAOneShotRenderingWouldLeaveIt() {
    let hostile = [
      "\u{1B}[2J", "&#27;]0;t&#7;", "[a](http://b/\u{1B}\\)", "`\u{9B}6n`", "$\u{1B}c$", "[^\u{9D}]", "```\u{1B}M",
    ]
    let fault = AwkwardMarkdown.firstFault(among: 200) { document, seed in
      let text =
        String(String.UnicodeScalarView(document.unicodeScalars.filter(\.isASCII))) + "\n\n"
        + hostile[seed % hostile.count]
      let (columns, rows) = (14 + seed % 30, 3 + seed % 6)
      let live = screen(after: text.cut(every: 1 + seed % 5), columns: columns, rows: rows)
      let whole = screen(after: [Array(text.utf8)], columns: columns, rows: rows)
      return live.faults.first
        ?? (live.history == whole.history ? nil : "\(live.history)\ndiffers from\n\(whole.history)")
    }
    #expect(fault == nil)
  }

  @Test(arguments: [
    ("", "- item\n", "- "), ("", "words and ", ""), ("```\n", "x\n", ""), ("|a|\n|-|\n", "|b|\n", "|"),
    ("```\n", "0123456789", " "),
  ])
  func theNewestWordIsVisibleInABlockTallerThanTheScreen(head: String, unit: String, lead: String) {
    let text = head + String(repeating: unit, count: 600) + lead + "newest"
    #expect(screen(after: text.cut(every: 16), columns: 30, rows: 6, finishing: false).visible.contains("newest"))
  }
}
