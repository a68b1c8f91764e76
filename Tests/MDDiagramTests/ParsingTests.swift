import Testing

@testable import MDDiagram

@Suite struct ParsingTests {
  @Test(arguments: [
    ("[a]", Shape.rectangle), ("(a)", .rounded), ("([a])", .stadium), ("[[a]]", .subroutine), ("[(a)]", .cylinder),
    ("((a))", .circle), ("(((a)))", .doubleCircle), (">a]", .flag), ("{a}", .diamond), ("{{a}}", .hexagon),
    ("[/a/]", .leaningRight), (#"[\a\]"#, .leaningLeft), (#"[/a\]"#, .trapezoid), (#"[\a/]"#, .invertedTrapezoid),
    (#"@{ shape: cyl, label: "a" }"#, .cylinder), (#"(("a"))"#, .circle), (" [a]:::hot", .rectangle),
  ])
  func bracketsGiveTheShape(brackets: String, shape: Shape) throws {
    let node = try graph("graph TD\nN" + brackets).nodes[0]
    #expect(node.shape == shape)
    #expect(node.label.lines == ["a"])
  }

  @Test(arguments: [
    ("[Call f(x)]", ["Call f(x)"]), ("(Call f(x))", ["Call f(x)"]), ("[a[i] = 0]", ["a[i] = 0"]),
    ("[(a) or (b)]", ["(a) or (b)"]), ("[/api/users]", ["/api/users"]), (#"["a ] b"]"#, ["a ] b"]),
    (#"[3" disk]"#, [#"3" disk"#]), (#"["a" or "b"]"#, [#""a" or "b""#]),
    (#"[a<br/>b<BR>c\nd]"#, ["a", "b", "c", "d"]),
    ("[#quot;a#quot; &amp; #9829;]", [#""a" & ♥"#]), ("[\"`**a**\nb`\"]", ["a", "b"]),
    ("[<b>List</b><T>]", ["List<T>"]), (#"["Say "hi" twice"]"#, [#"Say "hi" twice"#]),
    ("[a&#27;b\u{7}\u{9B}#8238;]", ["a␛b␇\u{FFFD}\u{FFFD}"]),
  ])
  func aLabelIsReadAsItWasMeant(brackets: String, lines: [String]) throws {
    #expect(try graph("graph TD\nN" + brackets).nodes[0].label.lines == lines)
  }

  @Test(arguments: [
    ("-->", "plain solid arrow "), ("---", "plain solid plain "), ("---->", "plain solid arrow "),
    ("->", "plain solid arrow "), ("-.->", "plain dotted arrow "), ("-.-", "plain dotted plain "),
    ("==>", "plain thick arrow "), ("~~~", "plain invisible plain "), ("<-->", "arrow solid arrow "),
    ("o--o", "circle solid circle "), ("--x", "plain solid cross "), ("-->|a|", "plain solid arrow a"),
    ("-->|a|>", "plain solid arrow a"), ("-- a --b -->", "plain solid arrow a --b"),
    ("-. a .->", "plain dotted arrow a"), ("== a ==>", "plain thick arrow a"),
    (#"--> |"a|b"|"#, "plain solid arrow a|b"),
  ])
  func aLinkGivesItsEndsStrokeAndLabel(link: String, expected: String) throws {
    let edge = try graph("graph TD\nA \(link) B").edges[0]
    #expect("\(edge.source.marker) \(edge.stroke) \(edge.target.marker) \(edge.label.lines.joined())" == expected)
  }

  @Test(arguments: [
    ("graph TD;a-b-->c.d---ops;", "Flowchart. a-b to c.d. c.d with ops."),
    ("graph\nA & B --> C --> end", "Flowchart. A to C. B to C. C to end."),
    ("graph LR\nstyle --> class\nstyle class fill:#fff\nclick style \"a;b\"", "Flowchart. style to class."),
    ("---\ntitle: T\n---\n%%{init: {\n}}%%\ngraph TD\nA %% why", "Flowchart: T. A."),
    ("graph TD\nA --> B\nsubgraph G\nB\nsubgraph H [In]\nC", "Flowchart. G has B, In. In has C. A to B."),
    ("stateDiagram\nstate \"On hold\" as H\n[*] --> H : wait", "State diagram. start to On hold: wait."),
    ("classDiagram\nclass A {\n+all() Map~K, List~V~~", "Class diagram. A has +all() Map<K, List<V>>."),
    ("classDiagram\nLink \"1\" --> Style\nStyle o-- Note", "Class diagram. Link (1) to Style. Style holds Note."),
    ("classDiagram\nA~T~ <|-- B\nB --o C", "Class diagram. A<T> is the base of B. B is part of C."),
    ("erDiagram\nA only one to zero or more B : \"\"", "Entity-relationship diagram. A (1) with B (0..*)."),
    ("sequenceDiagram\napi-x->>My db: a; b;", "Sequence diagram. api-x, My db. api-x to My db: a; b."),
    (
      "sequenceDiagram\nloop\nautonumber 5 5\nA-)A: a\nA-xA: b",
      "Sequence diagram. A. loop. A to A: 5. a. A to A: 10. b. End of block."
    ),
  ])
  func aSourceSays(source: String, alternative: String) throws {
    #expect(try diagram(source).drawing.alternative == alternative)
  }

  @Test(arguments: [
    "", "graph TD", "pie\n\"a\" : 1", "graph XY\nA", "graph TD\nA[open --> B", "graph TD\nA -->", "graph TD\nA B",
    "graph TD\nA -- B", "graph TD\nA\nend", "graph TD\nA@{ shape: cloud }",
    "sequenceDiagram\nA->>B: a\nelse", "sequenceDiagram\nA->>B: a; B->>A: b", "sequenceDiagram\ndestroy A",
    "sequenceDiagram\nA->>B hello there", "sequenceDiagram\nA->>", "stateDiagram\nA --> B\n}",
    "classDiagram\nA ==> B", "erDiagram\nA ||-- B : has",
  ])
  func whatCannotBeDrawnAsWrittenIsRefused(source: String) {
    #expect(Diagram(mermaid: source, measure: columns) == nil)
  }

  @Test func aDiagramPastALimitIsRefused() {
    func isDrawn(_ header: String, _ count: Int, line: (Int) -> String) -> Bool {
      Diagram(mermaid: ([header] + (0..<count).map(line)).joined(separator: "\n"), measure: columns) != nil
    }
    #expect(isDrawn("graph", Limit.nodes) { "n\($0)" })
    #expect(!isDrawn("graph", Limit.nodes + 1) { "n\($0)" })
    #expect(!isDrawn("graph", Limit.edges + 1) { _ in "a --> b" })
    #expect(!isDrawn("graph", Limit.nesting + 1) { "subgraph g\($0)" })
    #expect(!isDrawn("classDiagram", Limit.compartmentLines + 1) { _ in "A : field" })
    #expect(!isDrawn("graph", 100) { "n\($0) & n0 --> n\($0 + 1)" })
    #expect(!isDrawn("sequenceDiagram", Limit.participants + 1) { "participant p\($0)" })
    #expect(!isDrawn("sequenceDiagram", Limit.steps + 1) { _ in "a->>b: c" })
  }

  @Test(arguments: samples) func eachRunOfCompleteLinesIsDrawn(source: String) throws {
    let lines = source.split(separator: "\n")
    for count in 4...lines.count {
      #expect(try diagram(lines.prefix(count).joined(separator: "\n")).lines() != nil)
    }
  }
}
