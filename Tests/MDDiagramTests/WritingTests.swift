import Testing

@testable import MDDiagram

@Suite struct WritingTests {
  @Test func edgesFanOutFromOneTrunk() throws {
    let expected = """
         ╱──────╲
         │ 好吗 │
         ╲──┬───╱
        ╭───┴────╮
       yes       no
        │        │
        ▼        ▼
      ┌────┐  ╭──────╮
      │ Go │  │ Stop │
      └────┘  ╰──────╯
      """
    #expect(try diagram("graph TD\nQ{好吗} -->|yes| Go\nQ -->|no| S(Stop)").text() == expected)
  }

  @Test func aSequenceHasAnASCIIForm() throws {
    let expected = """
      +---+  +---+
      | A |  | B |
      +-+-+  +-+-+
        | ask  |
        +----->#
        | tell #
        |<.....#
        |      |
      """
    #expect(try diagram("sequenceDiagram\nA->>+B: ask\nB-->>-A: tell").text(isASCII: true) == expected)
  }

  @Test func labelsWrapBeforeTheDirectionTurns() throws {
    let diagram = try diagram("graph LR\nA[Gather all the facts] --> B[Write the report]")
    #expect(diagram.lines(width: 60)?.count == 3)
    #expect(diagram.lines(width: 36)?.count == 4)
    #expect(diagram.text(width: 24)?.contains("▼") == true)
    #expect(diagram.lines(width: 9) == nil)
    #expect(diagram.lines(width: .min) == nil)
    #expect(diagram.lines(width: .max) == diagram.lines())
  }

  @Test(arguments: samples, [40, 60, 100]) func everyWordIsShownWithinTheWidth(source: String, width: Int) throws {
    let diagram = try diagram(source)
    let lines = try #require(diagram.lines(width: width, isASCII: true))
    let rows = try #require(diagram.rows(width: width, isASCII: true))
    let shown = Set(rows.joined().filter(\.isLabel).flatMap { $0.text.split(separator: " ") })
    #expect(shown.isSuperset(of: diagram.drawing.texts.flatMap { $0.string.split(separator: " ") }))
    #expect(lines.allSatisfy { columns($0) <= width && !$0.hasSuffix(" ") })
    #expect(lines.joined().allSatisfy { $0.isASCII })
  }

  @Test(arguments: samples) func aDrawingStaysWithinItsSize(source: String) throws {
    let drawing = try diagram(source).drawing
    let points = drawing.paths.flatMap(\.points) + drawing.texts.map(\.position)
    #expect(points.allSatisfy { (0...drawing.width).contains($0.x) && (0...drawing.height).contains($0.y) })
    #expect(try diagram(source).drawing == drawing)
  }

  @Test func markupInALabelIsTextInTheSVG() throws {
    let svg = try diagram("graph TD\nA[\"</text><script x='#quot;'>&\"]").svg
    let names = svg.split(separator: "<").map { $0.prefix { !" >".contains($0) } }
    #expect(Set(names) == ["svg", "g", "path", "text", "/text", "/g", "/svg"])
    #expect(svg.contains("aria-label=\"Flowchart. &#60;/text&#62;&#60;script x&#61;&#39;&#34;&#39;&#62;&#38;.\""))
  }

  @Test(arguments: samples) func aDamagedSourceIsRefusedOrFits(source: String) {
    var dice = Dice(seed: source.utf8.count)
    for _ in 0..<40 {
      var bytes = Array(source.utf8)
      let start = dice.roll(bytes.count)
      let patch = bytes[dice.roll(bytes.count)...].prefix(dice.roll(12))
      bytes.replaceSubrange(start..<min(start + dice.roll(12), bytes.count), with: patch)
      let damaged = String(decoding: bytes, as: UTF8.self)
      let lines = Diagram(mermaid: damaged, measure: columns)?.lines(width: 70) ?? []
      #expect(lines.allSatisfy { columns($0) <= 70 }, "\(damaged)")
    }
  }
}
