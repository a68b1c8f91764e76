import MDRender
import StreamMarkdown
import TestSupport
import Testing

@Suite struct DiagramTests {
  private let open = "- Plan:\n  ```mermaid\n  flowchart LR\n  A[Quay] --> B[<b>港</b>]\n"
  private var closed: String { open + "  ```\n" }

  private func text(_ pieces: [[UInt8]], width: Int = 40, draws: Bool = true) -> String {
    var options = TextOptions(width: width)
    options.drawsDiagrams = draws
    return TextStreamRenderer(options: options).output(for: pieces)
  }

  @Test func aClosedFenceIsDrawnWithinItsItemAtEveryCut() {
    let drawn = text([Array(closed.utf8)])
    #expect(drawn.contains("\n  │ Quay ") && !drawn.contains("flowchart"))
    #expect(text(closed.cut(every: 1)) == drawn)
  }

  @Test func whatCannotBeDrawnIsWrittenAsOtherCodeIs() {
    for (source, width) in [(open, 40), (open + "\nAfter.", 40), (closed, 4), ("```mermaid\npie\n```", 40)] {
      #expect(text(source.cut(every: 3), width: width) == text(source.cut(every: 3), width: width, draws: false))
    }
  }

  @Test func aPageKeepsTheSourceWithinReach() {
    var options = HTMLOptions()
    options.drawsDiagrams = true
    let page = HTMLRenderer(options: options).output(for: closed.cut(every: 2))
    #expect(page.contains("<figure class=\"diagram\">\n<svg") && page.contains("A[Quay] --&gt; B[&lt;b&gt;"))
    #expect(!HTMLRenderer().output(for: closed).contains("<svg"))
  }

  @Test func theSourceOfATallDiagramNeverReachesTheScrollback() {
    var options = TextOptions(colors: .ansi16)
    options.drawsDiagrams = true
    var painter = TerminalPainter(columns: 40, rows: 6, options: options)
    var screen = Screen(columns: 40, rows: 6)
    var stream = MarkdownStream()
    for line in ["```mermaid", "graph TD"] + (1...9).map({ "n\($0) --> n\($0 + 1)" }) + ["```", ""] {
      stream.append(line + "\n")
      screen.write(painter.render(stream))
      if line.hasPrefix("n") { #expect(screen.visible.contains(line)) }
    }
    #expect(screen.history.contains("n10") && !screen.history.contains("-->") && screen.faults == [])
  }
}
