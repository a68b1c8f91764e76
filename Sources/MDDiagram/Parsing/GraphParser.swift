/// A grammar whose statements add to a graph.
protocol GraphParser {
  var scanner: Scanner { get set }
  var builder: GraphBuilder { get set }

  mutating func readStatement() throws(Refusal)
}

extension GraphParser {
  /// Reads the statements that all grammars share, and leaves the others to `readStatement`.
  func graph(title: inout Label) throws(Refusal) -> Graph {
    var parser = self
    if let direction = parser.scanner.takeDirection() { parser.builder.setDirection(direction) }
    try require(parser.scanner.isAtStatementEnd)
    while try parser.scanner.findStatement() {
      if parser.scanner.take(command: "direction") {
        guard let direction = parser.scanner.takeDirection() else { throw Refusal() }
        parser.builder.setDirection(direction)
      } else if parser.takeTitleCommand() {
        title = try parser.scanner.takeLabel()
      } else if !parser.scanner.skipStyling() {
        try parser.readStatement()
      }
      try require(parser.scanner.isAtStatementEnd)
    }
    return try parser.builder.finish()
  }

  /// A line with a link is about a node that is named "title".
  private mutating func takeTitleCommand() -> Bool {
    var ahead = scanner
    guard ahead.take(command: "title"), ahead.takeLine().firstIndex(ofText: "--") == nil else { return false }
    return scanner.take(command: "title")
  }
}
