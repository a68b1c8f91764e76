import MDChat
import MDRender
import MDView
import StreamMarkdown
import StreamWire
import Testing

@Suite struct RunMakerTests {
  private func runs(after events: [WireEvent]) -> [Run] {
    var reply = Reply()
    for event in events + [.end] { reply.apply(event) }
    var presentation = Presentation()
    presentation.update(to: reply)
    return presentation.rows.last.map { Array($0.runs) } ?? []
  }

  /// A row joins neighbours that are alike.
  private func characters(of runs: [Run]) -> [Run] {
    runs.flatMap { run in
      run.text.map { character in
        var single = run
        single.text = String(character)
        return single
      }
    }
  }

  @Test(arguments: [
    "[Ring us](tel:5550199)", "[Tides](https://tides.example 'Harbour table')", "![](https://a.example/b.png)",
    "**a *b*** `c` &#27;", "$x^2$ and H<sub>2</sub>O", "a[^1]",
  ])
  func anAnswerACardAndABuilderGiveTheSameRuns(markdown: String) {
    let answer = characters(of: runs(after: [.text(markdown)]))
    let card = #"{"version":1,"elements":[{"type":"text","text":"\#(markdown)"}]}"#
    #expect(characters(of: runs(after: [.card(id: "k", body: card)])) == answer)
    #expect(characters(of: RunBuilder().runs(of: MarkdownStream(parsing: markdown).blocks[0])) == answer)
  }

  @Test func aSourceKeepsARefusedAddress() {
    let source = WireEvent.Source(address: "ftp://files.example/a.csv", title: "Tides")
    #expect(runs(after: [.source(source)]).map(\.text).joined() == "Tides (ftp://files.example/a.csv)")
  }
}
