import MDView
import StreamMarkdown
import TestSupport
import Testing

@Suite struct SpeechTests {
  @Test func rowsSayWhatAndWhereTheyAre() {
    let presentation = Presentation("## T\n\n- a\n- [ ] b\n  - c\n- d\n\n|Name|Size|\n|-|-|\n|pear|12|\n\n```sh\n```")
    let said = presentation.rows.indices.map(presentation.accessibility).map { "\($0.label)/\($0.description)" }
    #expect(
      said == [
        "T/Heading level 2", "a/1 of 3", "b/2 of 3, Not done", "c/1 of 1", "d/3 of 3", "Name, Size/Table, 2 by 2",
        "Name: pear, Size: 12/", "/Code, sh",
      ])
  }

  @Test(arguments: [
    ("x^2 = \\frac{a+b}{2}", "x squared equals the quantity a plus b end over 2"),
    ("\\sum_{i=1}^n \\sqrt{x_i}", "sum from i equals 1 to n of square root of the quantity x sub i end"),
    ("\\unknown{x}", "\\unknown{x}"),
  ])
  func mathIsSpoken(tex: String, words: String) {
    #expect(Presentation("$$\(tex)$$").accessibility(ofRowAt: 0).label == words)
  }

  @Test(arguments: [1, 3]) func eachSentenceIsAnnouncedOnceWhenItEnds(deltaSize: Int) {
    var stream = MarkdownStream()
    var presentation = Presentation()
    var announcer = Announcer(for: presentation)
    var said: [String] = []
    for piece in "# Pi\n\nIt is **3.14**. See [it]! 好。Last\n\n```\nx\n```\n\n[it]: /u\n".cut(every: deltaSize) {
      stream.append(piece)
      said += announcer.announcement(of: presentation.update(to: stream)).map { [$0] } ?? []
    }
    #expect(said == ["Heading level 1, Pi", "It is 3.14.", "See [it]!", "好。", "Last", "Code"])
  }
}
