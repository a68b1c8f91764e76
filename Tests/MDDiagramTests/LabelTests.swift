import Testing

@testable import MDDiagram

@Suite struct LabelTests {
  private func lines(of text: String) throws -> [String] {
    try graph("graph TD\nN[\"\(text)\"] --> M[\"next\"]").nodes[0].label.lines
  }

  @Test(arguments: [
    ("Oven <span style='color:#333;'>hot</span>", ["Oven hot"]), (#"<font color="red">Stop</font>"#, ["Stop"]),
    ("<B><i>a</i></B> b", ["a b"]), ("<div>a</div><div>b</div>", ["a", "b"]), ("<b>a<br />b</b>", ["a", "b"]),
    ("Use <b> and <code>", ["Use <b> and <code>"]), ("a </span> b <span>", ["a </span> b <span>"]),
    ("<b>a</b> or <b>", ["a or <b>"]), ("a <b and c> d</b>", ["a <b and c> d</b>"]),
    ("`**a<br>b** **`", ["a", "b **"]),
  ])
  func tagsAreDroppedOnlyInPairs(text: String, expected: [String]) throws {
    #expect(try lines(of: text) == expected)
  }

  @Test(arguments: [
    #"C:\new\notes.txt"#, #"Copy to d:\notes"#, #"C:\Program Files\nodejs"#, #"\\nas\new"#, #"..\node_modules"#,
    #"%APPDATA%\npm"#, #"HKLM\network"#, #"src\new\main.c"#, #"C:\\new\\notes"#, #"D:\data\"#, #"(C:\new)"#,
  ])
  func aWindowsPathKeepsItsLetters(path: String) throws {
    #expect(try lines(of: path) == [path])
  }

  @Test(arguments: [
    (#"Plan A:\nretry"#, ["Plan A:", "retry"]), (#"Wait...\nthen go"#, ["Wait...", "then go"]),
    (#"C:\data\nBackups"#, [#"C:\data"#, "Backups"]), (#"100%\ndone"#, ["100%", "done"]),
  ])
  func outsideAPathBackslashNBreaksTheLine(text: String, expected: [String]) throws {
    #expect(try lines(of: text) == expected)
  }

  @Test(arguments: ["Undo #12; retry", "Undo #65; retry", "Undo #123; retry", "Undo #1234; retry", "PR#35; merge"])
  func aNumberBeforeASemicolonIsNoEntity(text: String) throws {
    #expect(try lines(of: text) == [text])
  }

  @Test(arguments: [("f#40;x#41;", "f(x)"), ("a #59; b", "a ; b"), ("caf#233;", "café"), ("&#65;", "A")])
  func aCodeThatEscapesSomethingIsAnEntity(text: String, expected: String) throws {
    #expect(try lines(of: text) == [expected])
  }

  @Test(arguments: [
    (#"Press \"Go\" once"#, #"Press "Go" once"#), (#"f(\"x\")"#, #"f("x")"#), (#"a[\"k\"] ]"#, #"a["k"] ]"#),
    (#"3\" disk"#, #"3" disk"#), (#"Open \"C:\new\""#, #"Open "C:\new""#),
  ])
  func anEscapedQuoteIsAQuote(text: String, expected: String) throws {
    #expect(try lines(of: text) == [expected])
    #expect(try graph("graph TD\nA -->|\"\(text)\"| B").edges[0].label.lines == [expected])
    #expect(try graph("stateDiagram\nstate \"\(text)\" as A").nodes[0].label.lines == [expected])
  }

  @Test(arguments: [
    ("+make(size)$ Kiln", "+make(size) Kiln {static}"), ("+make() List~T~$", "+make() List<T> {static}"),
    ("int count$", "int count {static}"), ("+fire()*", "+fire() {abstract}"), ("+name() char*", "+name() char*"),
    ("+pay($amount)", "+pay($amount)"),
  ])
  func theMarkOfAMemberIsSaidInWords(member: String, expected: String) throws {
    #expect(try graph("classDiagram\nKiln : " + member).nodes[0].lines == ["Kiln", expected])
  }

  @Test func whatIsLabelledTwiceShowsEachLabelOnce() throws {
    #expect(try graph("graph TD\nA[In] --> B\nA[Out] --> B\nA[In]").nodes[0].label.lines == ["In", "Out"])
    let sequence = try diagram("sequenceDiagram\nactor A as In\nactor A as Out")
    #expect(sequence.drawing.alternative == "Sequence diagram. In Out.")
  }

  @Test func aSmallSourceCannotDrawMuchText() throws {
    let sides = ["a", "b"].map { side in (0..<12).map { side + String($0) }.joined(separator: " & ") }
    func product(_ label: String) -> Diagram? {
      Diagram(mermaid: "graph LR\n\(sides[0]) -->|\(label)| \(sides[1])", measure: columns)
    }
    #expect(product("calls") != nil)
    #expect(product(String(repeating: "w<br>", count: 20)) == nil)
    #expect(product(String(repeating: "w", count: 500)) == nil)
    let name = String(repeating: "word ", count: 190)
    let talk = "sequenceDiagram\nactor A as \(name)\n" + String(repeating: "A->>A: a\n", count: 400)
    #expect(try diagram(talk).drawing.alternative.utf8.count < 60_000)
  }
}
