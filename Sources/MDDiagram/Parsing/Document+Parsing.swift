import MDBytes

extension Document {
  /// Reads the front matter and the header, and hands the rest to the parser of that kind.
  init(mermaid source: String) throws(Refusal) {
    try require(source.utf8.count <= Limit.sourceBytes)
    var scanner = Scanner(Array(source.utf8)[...])
    title = try Self.title(inFrontMatter: &scanner)
    try require(scanner.findStatement())
    if scanner.take(word: "flowchart") || scanner.take(word: "graph") {
      kind = "Flowchart"
      content = .graph(try FlowchartParser(scanner: scanner).graph(title: &title))
    } else if scanner.take(word: "stateDiagram-v2") || scanner.take(word: "stateDiagram") {
      kind = "State diagram"
      content = .graph(try StateParser(scanner: scanner).graph(title: &title))
    } else if scanner.take(word: "classDiagram-v2") || scanner.take(word: "classDiagram") {
      kind = "Class diagram"
      content = .graph(try ClassParser(scanner: scanner).graph(title: &title))
    } else if scanner.take(word: "erDiagram") {
      kind = "Entity-relationship diagram"
      content = .graph(try EntityParser(scanner: scanner).graph(title: &title))
    } else {
      try require(scanner.take(word: "sequenceDiagram"))
      kind = "Sequence diagram"
      content = .sequence(try SequenceParser.conversation(from: scanner, title: &title))
    }
  }

  private static func title(inFrontMatter scanner: inout Scanner) throws(Refusal) -> Label {
    scanner.take { $0.isWhitespace }
    guard scanner.take("---") else { return Label() }
    let lines = try scanner.take(through: "\n---").split { $0.isLineEnd }
    guard let title = lines.compactMap({ $0.inside("title:", "") }).first else { return Label() }
    return try Label(title)
  }
}
