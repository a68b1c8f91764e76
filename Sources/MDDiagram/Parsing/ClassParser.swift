import MDBytes

/// Reads classes with their members, relations, namespaces and notes.
struct ClassParser: GraphParser {
  private static let tails: [(StaticString, Marker)] = [
    ("<|", .triangle), ("<", .arrow), ("*", .diamond), ("o", .hollowDiamond), ("()", .circle),
  ]
  private static let heads: [(StaticString, Marker)] = [
    ("|>", .triangle), (">", .arrow), ("*", .diamond), ("o ", .hollowDiamond), ("()", .circle),
  ]

  var scanner: Scanner
  var builder = GraphBuilder()

  mutating func readStatement() throws(Refusal) {
    if scanner.take(command: "class") {
      try readDeclaration()
    } else if scanner.take(command: "namespace") {
      try builder.open(group: builder.addNode(Label(scanner.takeName()), shape: .frame))
      try require(scanner.take(symbol: "{"))
    } else if scanner.take("}") {
      try builder.closeGroup()
    } else if scanner.take(command: "note") {
      try readNote()
    } else if scanner.take(command: "link") || scanner.take(command: "callback") {
      scanner.skipStatement()
    } else if scanner.take("<<") {
      let annotation = try scanner.take(through: ">>")
      try annotate(readClass(), with: annotation)
    } else {
      let node = try readClass()
      if scanner.take(symbol: ":") { return try add(member: scanner.takeLine(), to: node) }
      if !scanner.isAtStatementEnd { try readRelation(from: node) }
    }
  }

  private mutating func readDeclaration() throws(Refusal) {
    let node = try readClass()
    if scanner.next == "[" { try rename(node, to: Label(scanner.takeBracketed())) }
    try scanner.skipStyleClass()
    if scanner.take(symbol: "<<") { try annotate(node, with: scanner.take(through: ">>")) }
    guard scanner.take(symbol: "{") else { return }
    for member in try scanner.takeBody() { try add(member: member, to: node) }
  }

  private mutating func readClass() throws(Refusal) -> Int {
    scanner.skipSpaces()
    let start = scanner.rest
    let name = scanner.take("`") ? try scanner.take(through: "`") : try scanner.takeName()
    let node = try builder.node(named: name)
    if scanner.next == "~" {
      while scanner.take("~") {
        if scanner.next.isNamePart { scanner.take { $0.isNamePart || $0.isAny(of: ", .?[]") } }
      }
      try rename(node, to: Self.withGenerics(start[..<scanner.rest.startIndex]))
    }
    try scanner.skipStyleClass()
    return node
  }

  private mutating func readRelation(from node: Int) throws(Refusal) {
    var source = Graph.End(node: node)
    source.caption = try Label(scanner.takeQuoted() ?? [])
    scanner.skipSpaces()
    source.marker = scanner.take(oneOf: Self.tails) ?? .plain
    guard let stroke: Stroke = scanner.take(oneOf: [("--", .solid), ("..", .dotted)]) else { throw Refusal() }
    let head = scanner.take(oneOf: Self.heads) ?? .plain
    let caption = try Label(scanner.takeQuoted() ?? [])
    let target = Graph.End(node: try readClass(), marker: head, caption: caption)
    try builder.add(Graph.Edge(source: source, target: target, stroke: stroke, label: scanner.takeLabelAfterColon()))
  }

  private mutating func readNote() throws(Refusal) {
    let node = scanner.take(word: "for") ? try readClass() : nil
    guard let text = try scanner.takeQuoted() else { throw Refusal() }
    if let node { return try builder.addNote(Label(text), on: node) }
    _ = try builder.addNode(Label(text), shape: .note)
  }

  /// The name is the last line of the label, below any annotations.
  private mutating func rename(_ node: Int, to name: Label) {
    builder[node].label.lines = builder[node].label.lines.dropLast() + name.lines
  }

  private mutating func annotate(_ node: Int, with annotation: Span) throws(Refusal) {
    builder[node].label.lines = try Label(annotation).lines.map { "<<" + $0 + ">>" } + builder[node].label.lines
    try require(builder[node].label.lines.count <= Limit.compartmentLines)
  }

  private mutating func add(member: Span, to node: Int) throws(Refusal) {
    if let annotation = member.trimmed.inside("<<", ">>") { return try annotate(node, with: annotation) }
    let isMethod = member.contains { $0 == "(" }
    try builder.append(Self.withGenerics(Self.withClassifier(member)), toCompartment: isMethod ? 1 : 0, of: node)
  }

  /// Mermaid underlines a member that is marked `$` and slants one that is marked `*`. Plain text has to say it.
  private static func withClassifier(_ source: Span) -> Span {
    var text = source.trimmed.droppingLast { $0 == ";" }
    let afterParameters = text.lastIndex { $0 == ")" }.map { $0 + 1 } ?? text.endIndex
    let isAbstract = text.has("*", at: afterParameters)
    let mark = isAbstract || text.has("$", at: afterParameters) ? afterParameters : text.endIndex - 1
    guard isAbstract || text.has("$", at: mark) else { return source }
    text.remove(at: mark)
    return text + (isAbstract ? " {abstract}" : " {static}").utf8
  }

  /// Turns `List~int~` into `List<int>`. A tilde at the start means package visibility.
  private static func withGenerics(_ source: Span) throws(Refusal) -> Label {
    var text = source.trimmed
    let tildes = text.indices.dropFirst().filter { text[$0] == "~" }
    guard tildes.count.isMultiple(of: 2) else { return try Label(text) }
    var depth = 0
    for index in tildes {
      let opens = depth == 0 || (text[(index + 1)...].first?.isNamePart ?? false)
      text[index] = UInt8(ascii: opens ? "<" : ">")
      depth += opens ? 1 : -1
    }
    return try Label(depth == 0 ? text : source)
  }
}
