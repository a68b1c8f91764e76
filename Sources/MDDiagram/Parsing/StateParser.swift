import MDBytes

/// Reads transitions, composite states, their concurrent regions, and notes.
struct StateParser: GraphParser {
  /// The top level, a composite state or one of its regions. Each has its own `[*]`.
  private struct Scope {
    /// Its start and its stop, once they are mentioned.
    var dots: [Shape: Int] = [:]
    var isRegion = false
  }

  var scanner: Scanner
  var builder = GraphBuilder()
  private var scope = Scope()
  private var outerScopes: [Scope] = []

  init(scanner: Scanner) {
    self.scanner = scanner
  }

  mutating func readStatement() throws(Refusal) {
    if scanner.take(command: "class") || scanner.take(statement: "hide empty description") {
      scanner.skipStatement()
    } else if scanner.take(command: "state") {
      try readDeclaration()
    } else if scanner.take(command: "note", inAnyCase: true) {
      try readNote()
    } else if scanner.take("--") {
      try builder.closeRegion()
      scope = Scope(isRegion: true)
    } else if scanner.take("}") {
      if scope.isRegion { try builder.closeRegion() }
      try builder.closeGroup()
      scope = outerScopes.popLast() ?? Scope()
    } else {
      try readTransition()
    }
  }

  private mutating func readDeclaration() throws(Refusal) {
    let description = try scanner.takeQuoted()
    scanner.skipSpaces()
    if description != nil { try require(scanner.take(word: "as")) }
    let state = try readState()
    if let description { try builder.label(state, with: description) }
    if scanner.take(symbol: "<<") {
      let shapes: [(StaticString, Shape)] = [("choice>>", .diamond), ("fork>>", .bar), ("join>>", .bar)]
      guard let shape = scanner.take(oneOf: shapes) else { throw Refusal() }
      builder.setShape(shape, of: state)
      builder[state].label = Label()
    } else if scanner.take(symbol: "{") {
      try builder.open(group: state)
      outerScopes.append(scope)
      scope = Scope()
    } else {
      try readDescription(of: state)
    }
  }

  private mutating func readTransition() throws(Refusal) {
    let source = scanner.take("[*]") ? try dot(.start) : try readState()
    guard scanner.take(symbol: "-->") || scanner.take(symbol: "->") else { return try readDescription(of: source) }
    let target = scanner.take("[*]") ? try dot(.stop) : try readState()
    var edge = Graph.Edge(source: Graph.End(node: source), target: Graph.End(node: target, marker: .arrow))
    edge.label = try scanner.takeLabelAfterColon()
    try builder.add(edge)
  }

  private mutating func readDescription(of state: Int) throws(Refusal) {
    let description = try scanner.takeLabelAfterColon()
    guard !description.isEmpty else { return }
    try require(builder[state].shape == .rounded || builder[state].isGroup)
    try builder.append(description, toCompartment: 0, of: state)
  }

  private mutating func readNote() throws(Refusal) {
    try require(scanner.take(word: "left of") || scanner.take(word: "right of"))
    let state = try readState()
    if scanner.take(symbol: ":") { return try builder.addNote(scanner.takeLabel(), on: state) }
    var note = Label()
    while try scanner.findStatement(), !scanner.take(statement: "end note") {
      note.lines += try Label(scanner.takeLine()).lines
      try require(note.lines.count <= Limit.compartmentLines)
    }
    try builder.addNote(note, on: state)
  }

  private mutating func readState() throws(Refusal) -> Int {
    let state = try builder.node(named: scanner.takeName(), shape: .rounded)
    try scanner.skipStyleClass()
    return state
  }

  private mutating func dot(_ shape: Shape) throws(Refusal) -> Int {
    if let node = scope.dots[shape] { return node }
    let node = try builder.addNode(Label(), shape: shape)
    scope.dots[shape] = node
    return node
  }
}
