import MDBytes

extension Scanner {
  /// Reads a flowchart's link, such as `-->`, `<-. text .->` or `==>|text|`. The caller fills in the nodes.
  mutating func takeLink() throws(Refusal) -> Graph.Edge {
    var edge = Graph.Edge(source: Graph.End(node: 0), target: Graph.End(node: 0))
    skipSpaces()
    edge.source.marker = take(oneOf: [("<", .arrow), ("o", .circle), ("x", .cross)]) ?? .plain
    let shaft = takeShaft()
    edge.stroke = try Self.stroke(of: shaft)
    edge.target.marker = takeHead()
    if edge.target.marker == .plain, shaft.count < 3 {
      try require(shaft.count == 2)
      edge.label = try Label(takeTextInLink(edge.stroke))
      takeShaft()
      edge.target.marker = takeHead()
    } else if take(symbol: "|") {
      edge.label = try Label(takeTextInBars())
    }
    return edge
  }

  @discardableResult private mutating func takeShaft() -> Span {
    take { $0.isAny(of: "-=.~") }
  }

  private static func stroke(of shaft: Span) throws(Refusal) -> Stroke {
    try require(!shaft.isEmpty)
    if shaft.allSatisfy({ $0 == "-" }) { return .solid }
    if shaft.allSatisfy({ $0 == "=" }) { return .thick }
    if shaft.allSatisfy({ $0 == "~" }) { return .invisible }
    try require(shaft.allSatisfy { $0.isAny(of: "-.") })
    return .dotted
  }

  /// The `o` of `A---ops` starts a name.
  private mutating func takeHead() -> Marker {
    if take(">") { return .arrow }
    if rest.dropFirst().first?.isNamePart ?? false { return .plain }
    return take(oneOf: [("o", .circle), ("x", .cross)]) ?? .plain
  }

  private mutating func takeTextInLink(_ stroke: Stroke) throws(Refusal) -> Span {
    let closer: StaticString = stroke == .dotted ? ".-" : stroke == .thick ? "==" : "--"
    let start = rest
    _ = try takeQuoted()
    while !isAtEnd(ofLinkClosedBy: closer) {
      try require(!next.isLineEnd)
      take(count: 1)
    }
    return start[..<rest.startIndex]
  }

  /// Two hyphens alone do not end the text, as in `-- run --force -->`.
  private func isAtEnd(ofLinkClosedBy closer: StaticString) -> Bool {
    var ahead = self
    guard ahead.take(closer) else { return false }
    return rest.hasPrefix(".") || ahead.next.isAny(of: "-=") || ahead.takeHead() != .plain
  }

  private mutating func takeTextInBars() throws(Refusal) -> Span {
    let start = rest
    _ = try takeQuoted()
    take { !$0.isAny(of: "|\r\n") }
    let text = start[..<rest.startIndex]
    try require(take("|"))
    // Some models write `-->|text|> B`.
    take(">")
    return text
  }
}
