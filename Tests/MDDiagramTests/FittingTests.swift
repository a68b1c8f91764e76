import Testing

@testable import MDDiagram

@Suite struct FittingTests {
  @Test(arguments: [
    ("rooms.reserve(deck,nights)", ["rooms.", "reserve(", "deck,", "nights)"]),
    ("ParseHTTPHeader", ["Parse", "HTTP", "Header"]), ("/api/orders/{id}", ["/api/", "orders/", "{id}"]),
    ("192.168.10.20", ["192.168.10.20"]), ("Transformation", ["Transformation"]),
    ("0123456789abcdef0123456e\u{301}", ["01234567", "89abcdef", "0123456e\u{301}"]),
  ])
  func aLongNameBreaksAtItsJoints(name: String, lines: [String]) {
    let metrics = Metrics(measure: { $0.count }, wrap: 8)
    #expect(metrics.block(Label(lines: [name])).lines.map(\.text) == [name])
    #expect(metrics.breaking(at: 0).block(Label(lines: [name])).lines.map(\.text) == lines)
  }

  @Test func aWideRankTakesSeveralRowsOnOneTrunk() throws {
    let expected = """
         ┌─────┐
         │ Hub │
         └──┬──┘
        ╭───┴───┬─────╮
        ▼       ▼     │
      ┌────┐  ┌────┐  │
      │ a1 │  │ b2 │  │
      └────┘  └────┘  │
            ╭─────────┤
            │      ╭──╯
            ▼      ▼
         ┌────┐  ┌────┐
         │ c3 │  │ d4 │
         └────┘  └────┘
      """
    #expect(try diagram("graph TD\nHub --> a1 & b2 & c3 & d4").text(width: 17) == expected)
  }

  @Test func aGroupOfUnlinkedMembersTakesSeveralRows() throws {
    let members = (1...12).map { "Service\($0)" }
    let source = "graph TD\nsubgraph G\n\(members.joined(separator: "\n"))\nend\nA --> Service1 --> B --> C --> D --> E"
    let lines = try #require(try diagram(source + " --> F --> H").lines(width: 50))
    #expect(lines.allSatisfy { columns($0) <= 50 })
    #expect(lines.count { $0.contains("Service") } == 4)
  }

  @Test func aNarrowSequenceWritesAcrossItsLifelines() throws {
    let expected = """
              ┌──────┐
              │ Desk │
              └──┬───┘
      ┌───────┐  │  ┌────────┐
      │ Guest │  │  │ Ledger │
      └───┬───┘  │  └───┬────┘
       rooms.reserve(deck)
          ├─────►│      │
          │       charge
          │      ├─────►│
          │      │ done │
          │◄┄┄┄┄┄┄┄┄┄┄┄┄┤
          │      │      │
      """
    let source = "sequenceDiagram\nGuest->>Desk: rooms.reserve(deck)\nDesk->>Ledger: charge\nLedger-->>Guest: done"
    #expect(try diagram(source).text(width: 24) == expected)
  }

  @Test func namesThatCannotStandSideBySideGetLetters() throws {
    let source = "sequenceDiagram\n" + (1...9).map { "Warehouse\($0)->>Warehouse\($0 + 1): go\n" }.joined()
    let lines = try #require(try diagram(source).lines(width: 60))
    #expect(lines.first == "A: Warehouse1")
    #expect(lines.contains { $0.hasPrefix("│ A │ │ B │") })
  }

  @Test func anEdgeBetweenAGroupAndItsMemberEndsAtTheFrame() throws {
    let expected = """
      ┌───┬───┐
      │   │   │
      │ G │   │
      │   │   │
      │   in  │
      │   │   │
      │   ▼   │
      │ ┌───┐ │
      │ │ A │ │
      │ └─┬─┘ │
      │   │   │
      │  out  │
      │   │   │
      │   ▼   │
      └───────┘
      """
    #expect(try diagram("graph TD\nsubgraph G\nA\nend\nG -->|in| A\nA -->|out| G").text() == expected)
  }

  @Test(arguments: 0..<60) func aSequenceFitsWithAllItsWords(seed: Int) throws {
    var dice = Dice(seed: seed)
    let source = dice.sequenceDiagram()
    let width = 60 + dice.roll(30)
    let diagram = try diagram(source)
    let lines = try #require(diagram.lines(width: width), "\(source)")
    let written = try #require(diagram.text()).count { $0 == "e" }
    #expect(lines.allSatisfy { columns($0) <= width })
    #expect(lines.joined().count { $0 == "e" } == written, "\(source)\n\(lines.joined(separator: "\n"))")
  }

  @Test(arguments: samples) func atAnyWidthADiagramFitsOrIsRefused(source: String) throws {
    let diagram = try diagram(source)
    for width in 1...32 { #expect((diagram.lines(width: width) ?? []).allSatisfy { columns($0) <= width }) }
    #expect(diagram.lines(width: 32) != nil)
  }
}
