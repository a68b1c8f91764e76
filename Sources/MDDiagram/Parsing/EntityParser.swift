import MDBytes

/// Reads entities with their attributes, and relationships.
struct EntityParser: GraphParser {
  private static let cardinalities: [(StaticString, Marker)] = [
    ("||", .one), ("|o", .zeroOrOne), ("o|", .zeroOrOne), ("}o", .zeroOrMore), ("o{", .zeroOrMore),
    ("}|", .oneOrMore), ("|{", .oneOrMore), ("only one", .one), ("zero or one", .zeroOrOne),
    ("one or zero", .zeroOrOne), ("one or more", .oneOrMore), ("one or many", .oneOrMore),
    ("zero or more", .zeroOrMore), ("zero or many", .zeroOrMore), ("1+", .oneOrMore), ("0+", .zeroOrMore), ("1", .one),
  ]
  private static let strokes: [(StaticString, Stroke)] = [
    ("--", .solid), ("..", .dotted), ("to", .solid), ("optionally to", .dotted),
  ]

  var scanner: Scanner
  var builder = GraphBuilder()

  mutating func readStatement() throws(Refusal) {
    if scanner.take(command: "class") { return scanner.skipStatement() }
    let entity = try readEntity()
    if scanner.take(symbol: "{") {
      for line in try scanner.takeBody() { try builder.append(Label(line), toCompartment: 0, of: entity) }
    } else if !scanner.isAtStatementEnd {
      try readRelationship(from: entity)
    }
  }

  private mutating func readEntity() throws(Refusal) -> Int {
    let quoted = try scanner.takeQuoted()
    let entity = if let quoted { try builder.node(named: quoted) } else { try builder.node(named: scanner.takeName()) }
    if scanner.next == "[" { try builder.label(entity, with: scanner.takeBracketed()) }
    try scanner.skipStyleClass()
    return entity
  }

  private mutating func readRelationship(from entity: Int) throws(Refusal) {
    let source = Graph.End(node: entity, marker: try read(oneOf: Self.cardinalities))
    let stroke = try read(oneOf: Self.strokes)
    let head = try read(oneOf: Self.cardinalities)
    let target = Graph.End(node: try readEntity(), marker: head)
    try builder.add(Graph.Edge(source: source, target: target, stroke: stroke, label: scanner.takeLabelAfterColon()))
  }

  private mutating func read<Value>(oneOf choices: [(StaticString, Value)]) throws(Refusal) -> Value {
    scanner.skipSpaces()
    guard let value = scanner.take(oneOf: choices) else { throw Refusal() }
    return value
  }
}
