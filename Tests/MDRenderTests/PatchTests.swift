import MDRender
import StreamMarkdown
import TestSupport
import Testing

@Suite struct PatchTests {
  /// Each frame must be what a new renderer makes of the same stream, and the last must be the HTML.
  private func fault(in text: String, deltaSize: Int, dialect: Dialect = .chat, options: HTMLOptions = HTMLOptions())
    throws -> String?
  {
    var stream = MarkdownStream(dialect: dialect)
    var renderer = PatchRenderer(options: options)
    var page = PatchedPage()
    for piece in text.cut(every: deltaSize) {
      stream.append(piece)
      try page.apply(renderer.render(stream))
      var fresh = PatchRenderer(options: options)
      var expected = PatchedPage()
      try expected.apply(fresh.render(stream))
      guard page.html == expected.html else {
        return "after \(stream.receivedCount) bytes:\n\(page.html)\n\(expected.html)"
      }
    }
    stream.finish()
    try page.apply(renderer.render(stream))
    let html = HTMLRenderer(options: options).output(for: text, dialect: dialect)
    return page.html == html ? nil : "at the end:\n\(page.html)\n\(html)"
  }

  @Test func eachFrameIsWhatAFreshRendererWouldSend() {
    let fault = AwkwardMarkdown.firstFault(among: 120) { text, seed in
      do {
        return try self.fault(in: text, deltaSize: 1 + seed % 6, dialect: seed % 3 == 0 ? .gfm : .chat)
      } catch {
        return "\(error)"
      }
    }
    #expect(fault == nil)
  }

  @Test func detailsAreWellFormedWhereverTheTextEnds() throws {
    let text = "<details><summary>A *b*</summary>c\n<details open>\n<summary>D</summary>\n\n- e\n</details></details>f"
    #expect(try fault(in: text, deltaSize: 1) == nil)
    for count in 0...text.count {
      let html = HTMLRenderer().output(for: String(text.prefix(count)))
      let counts = ["<details", "<summary>", "</summary>", "</details>"].map { html.ranges(of: $0).count }
      #expect(Set(counts).count == 1, "\(html)")
    }
    #expect(
      HTMLRenderer().output(for: text).hasPrefix("<details>\n<summary><strong>A <em>b</em></strong></summary>\n<p>c"))
  }

  @Test func eachFrameOfADocumentsHTMLIsWhatAFreshRendererWouldSend() {
    let fault = AwkwardMarkdown.firstFault(among: 120, madeBy: AwkwardHTML.document) { text, seed in
      do {
        return try self.fault(in: text, deltaSize: 1 + seed % 6, dialect: .chat.forDocuments)
      } catch {
        return "\(error)"
      }
    }
    #expect(fault == nil)
  }

  @Test(arguments: [
    "- ```js\n  " + String(repeating: "a < 'é'; ", count: 900) + "\n  b",
    String(repeating: "some **bold** words ", count: 80) + "\n===\nmore",
    "see [1] " + String(repeating: "more *words*\n", count: 120) + "[1]: https://a.example\n\nend",
    String(repeating: "- a\n  - b\n  - c\n\n  - d\n", count: 12) + "\n- e",
  ])
  func longBlocksAreSentInPieces(text: String) throws {
    #expect(try fault(in: text, deltaSize: 50) == nil)
  }

  @Test(arguments: ["1. 12 שלום\n2. a", "|1|b|\n|-|:-:|\n|2 שלום|3|", "a **b *c* d** ~~e~~ `f`"])
  func whatALaterByteChangesIsSentAgain(text: String) throws {
    #expect(try fault(in: text, deltaSize: 1) == nil)
  }

  @Test(arguments: [Block.Kind.quote, .row, .cell])
  func aHostsBlocksAreRenderedWhileTheyGrow(kind: Block.Kind) throws {
    var options = HTMLOptions()
    options.replacements = [BlockReplacement(where: { $0 == kind }) { "<x>\($0.range.count)</x>\n" }]
    let fault = try fault(in: "> a b\n>\n> c\n\n|a|b|\n|-|-|\n|c|d|\n\ne", deltaSize: 1, options: options)
    #expect(fault == nil)
  }

  @Test func aFrameShowsTheOpenBlocksClosed() throws {
    var stream = MarkdownStream()
    var renderer = PatchRenderer()
    var page = PatchedPage()
    for piece in "> |a|b|\n> |-|-:|\n> |**c".cut(every: 1) {
      stream.append(piece)
      try page.apply(renderer.render(stream))
    }
    #expect(page.html == HTMLRenderer().output(for: "> |a|b|\n> |-|-:|\n> |**c**"))
  }

  @Test func lateDefinitionsDoNotSendALongListAgainForEach() throws {
    let list = (0..<1500).map { "- an item that cites [s\($0 % 150)]\n" }.joined()
    let text = list + "\n" + (0..<150).map { "[s\($0)]: https://a.example/\($0)\n\n" }.joined()
    let lines = PatchRenderer().output(for: text.cut(every: 32))
    var page = PatchedPage()
    try page.apply(lines)
    let html = HTMLRenderer().output(for: text)
    #expect(page.html == html)
    #expect(lines.utf8.count < 15 * html.utf8.count)
  }
}
