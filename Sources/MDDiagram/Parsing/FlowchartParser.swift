import MDBytes

/// Reads `A[Text] & B --> C` and subgraphs.
struct FlowchartParser: GraphParser {
  var scanner: Scanner
  var builder = GraphBuilder()

  mutating func readStatement() throws(Refusal) {
    if scanner.take(command: "class") {
      scanner.skipStatement()
    } else if scanner.take(statement: "end") {
      try builder.closeGroup()
    } else if scanner.take(word: "subgraph") {
      try readSubgraph()
    } else {
      try readChain()
    }
  }

  private mutating func readSubgraph() throws(Refusal) {
    let quoted = try scanner.takeQuoted()
    let name = (quoted ?? scanner.take { !$0.isAny(of: "[;\r\n") }).trimmed
    let group = name.isEmpty ? try builder.addNode(Label(), shape: .frame) : try builder.node(named: name)
    if scanner.next == "[" { try builder.label(group, with: scanner.takeBracketed()) }
    try scanner.skipStyleClass()
    try builder.open(group: group)
  }

  private mutating func readChain() throws(Refusal) {
    var sources = try readNodes()
    while !scanner.isAtStatementEnd {
      var edge = try scanner.takeLink()
      let targets = try readNodes()
      for source in sources {
        for target in targets {
          edge.source.node = source
          edge.target.node = target
          try builder.add(edge)
        }
      }
      sources = targets
    }
  }

  private mutating func readNodes() throws(Refusal) -> [Int] {
    var nodes = [try readNode()]
    while scanner.take(symbol: "&") { nodes.append(try readNode()) }
    return nodes
  }

  private mutating func readNode() throws(Refusal) -> Int {
    let node = try builder.node(named: scanner.takeName())
    let isFlag = scanner.next == ">"
    scanner.skipSpaces()
    if scanner.take("@") {
      try readAttributes(of: node)
    } else if isFlag || scanner.next.isAny(of: "[({") {
      let (shape, text) = try scanner.takeShape()
      builder.setShape(shape, of: node)
      try builder.label(node, with: text)
    }
    try scanner.skipStyleClass()
    return node
  }

  /// Reads `{ shape: cyl, label: "Orders" }`.
  private mutating func readAttributes(of node: Int) throws(Refusal) {
    try require(scanner.take("{"))
    while true {
      scanner.take { $0.isWhitespace || $0 == "," }
      if scanner.take("}") { return }
      let key = try scanner.takeName()
      try require(scanner.take(symbol: ":"))
      let value = try scanner.takeQuoted() ?? scanner.take { !$0.isAny(of: ",}\r\n") }.trimmed
      if key.equals("label") {
        try builder.label(node, with: value)
      } else {
        guard key.equals("shape"), let shape = Shape(name: value) else { throw Refusal() }
        builder.setShape(shape, of: node)
      }
    }
  }
}
