import MDBytes

/// Reads participants, messages, notes and blocks.
struct SequenceParser {
  private enum Block {
    case drawn
    /// A `rect`, which only sets a colour.
    case tint
    case team(Label, firstMember: Int)
  }

  private static let openers: [StaticString] = ["loop", "alt", "opt", "par", "critical", "break"]
  private static let dividers: [StaticString] = ["else", "and", "option"]
  /// In the order of trial, so that the `-x` of `api-x->>db` is part of a name.
  private static let heads: [(StaticString, Marker)] = [
    ("->>", .arrow), ("->", .plain), ("-)", .openArrow), ("-x", .cross),
  ]

  private var scanner: Scanner
  private var conversation = Conversation()
  private var names: [Span] = []
  private var labellings: [Int: Labelling] = [:]
  private var blocks: [Block] = []
  private var nextNumber: Int?
  private var numberStep = 1

  static func conversation(from scanner: Scanner, title: inout Label) throws(Refusal) -> Conversation {
    var parser = SequenceParser(scanner: scanner)
    while try parser.scanner.findStatement() {
      if parser.scanner.take("title:") || parser.scanner.take(command: "title", inAnyCase: true) {
        title = try parser.scanner.takeLabel()
      } else {
        try parser.readStatement()
      }
      try require(parser.scanner.isAtStatementEnd)
      try require(parser.conversation.steps.count <= Limit.steps)
    }
    while !parser.blocks.isEmpty { try parser.closeBlock() }
    try require(!parser.names.isEmpty)
    return parser.conversation
  }

  private mutating func readStatement() throws(Refusal) {
    if scanner.take(command: "participant", inAnyCase: true) {
      try readParticipant(isActor: false)
    } else if scanner.take(command: "actor", inAnyCase: true) {
      try readParticipant(isActor: true)
    } else if scanner.take(command: "activate", inAnyCase: true) {
      conversation.steps.append(.activate(try readName()))
    } else if scanner.take(command: "deactivate", inAnyCase: true) {
      conversation.steps.append(.deactivate(try readName()))
    } else if scanner.take(command: "note", inAnyCase: true) {
      try readNote()
    } else if scanner.take(word: "autonumber") {
      readNumbering()
    } else if scanner.take(command: "link") || scanner.take(command: "links") {
      scanner.takeLine()
    } else if try !readBlockStatement(), !scanner.skipStyling() {
      try readMessage()
    }
  }

  private mutating func readBlockStatement() throws(Refusal) -> Bool {
    if scanner.take(statement: "end") {
      try closeBlock()
    } else if scanner.take(word: "rect") {
      scanner.takeLine()
      blocks.append(.tint)
    } else if scanner.take(word: "box") {
      scanner.skipColor()
      blocks.append(.team(try scanner.takeLabel(), firstMember: names.count))
    } else if let heading = try readHeading(Self.openers) {
      blocks.append(.drawn)
      conversation.steps.append(.open(heading))
    } else if let heading = try readHeading(Self.dividers) {
      guard case .drawn = blocks.last else { throw Refusal() }
      conversation.steps.append(.divide(heading))
    } else {
      return false
    }
    try require(blocks.count <= Limit.nesting)
    return true
  }

  private mutating func readHeading(_ keywords: [StaticString]) throws(Refusal) -> Label? {
    var ahead = scanner
    // In `Loop ->> Worker: run` the word is a name.
    guard let keyword = keywords.first(where: { ahead.take(word: $0) }), ahead.next != "-" else { return nil }
    scanner = ahead
    let condition = try scanner.takeLabel()
    let word = keyword.withUTF8Buffer { String(bytes: $0) }
    return condition.prefixed(with: condition.isEmpty ? word : word + ":")
  }

  private mutating func closeBlock() throws(Refusal) {
    switch blocks.popLast() {
    case .drawn: conversation.steps.append(.close)
    case .tint: break
    case .team(let label, let first):
      let isNested = (conversation.teams.last?.members.upperBound ?? 0) > first
      try require(first < names.count && !isNested)
      conversation.teams.append(Conversation.Team(label: label, members: first..<names.count))
    case nil: throw Refusal()
    }
  }

  private mutating func readParticipant(isActor: Bool) throws(Refusal) {
    let line = scanner.takeLine().droppingLast { $0 == ";" }
    let alias = line.firstIndex(ofText: " as ")
    let index = try participant(named: line[..<(alias ?? line.endIndex)])
    conversation.participants[index].isActor = isActor
    guard let alias else { return }
    let label = try Label(line[alias...].dropFirst(4))
    conversation.participants[index].label = try labellings[index, default: Labelling()].add(label)
  }

  private mutating func readNumbering() {
    nextNumber = scanner.take(word: "off") ? nil : scanner.takeNumber() ?? 1
    scanner.skipSpaces()
    // A longer step could overflow where Int has 32 bits, and is left to be a syntax error.
    var ahead = scanner
    guard let step = ahead.takeNumber(), step <= 1_000_000 else { return }
    numberStep = step
    scanner = ahead
  }

  private mutating func readNote() throws(Refusal) {
    let place: Conversation.NotePlace
    if scanner.take(word: "left of") {
      place = .left(of: try readName())
    } else if scanner.take(word: "right of") {
      place = .right(of: try readName())
    } else {
      try require(scanner.take(word: "over"))
      let first = try readName()
      var covered = first...first
      while scanner.take(",") {
        let other = try readName()
        covered = min(other, covered.lowerBound)...max(other, covered.upperBound)
      }
      place = .over(covered)
    }
    try require(scanner.take(":"))
    conversation.steps.append(.note(try scanner.takeLabel(), place))
  }

  private mutating func readMessage() throws(Refusal) {
    let ends = scanner.take { !$0.isAny(of: ":;\r\n") }
    guard let (arrow, head) = Self.heads.first(where: { ends.firstIndex(ofText: $0.0) != nil }) else { throw Refusal() }
    var receiver = Scanner(ends)
    let sender = try receiver.take(through: arrow)
    let beforeShaft = sender.droppingLast { $0 == "-" }
    let beforeTail = beforeShaft.inside("", "<<")
    let activates = receiver.take(symbol: "+")
    let deactivates = receiver.take(symbol: "-")
    // Without a colon, more than one word may be a name or a message.
    try require(scanner.next == ":" || !receiver.rest.trimmed.contains(.space))
    var message = Conversation.Message(
      source: try participant(named: beforeTail ?? beforeShaft), target: try participant(named: receiver.rest),
      label: try scanner.takeLabelAfterColon(), stroke: sender.hasSuffix("-") ? .dotted : .solid,
      tail: beforeTail == nil ? .plain : .arrow, head: head)
    if let number = nextNumber {
      message.label = message.label.prefixed(with: String(number) + ".")
      nextNumber = number + numberStep
    }
    conversation.steps.append(.message(message))
    if activates { conversation.steps.append(.activate(message.target)) }
    if deactivates { conversation.steps.append(.deactivate(message.source)) }
  }

  private mutating func readName() throws(Refusal) -> Int {
    try participant(named: scanner.take { !$0.isAny(of: ",:;\r\n") })
  }

  private mutating func participant(named text: Span) throws(Refusal) -> Int {
    let name = text.trimmed
    if let index = names.firstIndex(of: name) { return index }
    let isName = !name.isEmpty && !name.contains { $0.isAny(of: "<>{;") }
    let hasCentralConnection = name.hasPrefix("()") || name.hasSuffix("()")
    try require(isName && !hasCentralConnection)
    try require(names.count < Limit.participants)
    names.append(name)
    conversation.participants.append(Conversation.Participant(label: try Label(name)))
    return names.count - 1
  }
}

extension Scanner {
  private static let colors: [StaticString] = [
    "transparent", "aqua", "blue", "gray", "green", "grey", "lightblue", "lightgray", "lightgreen", "lightgrey",
    "lightyellow", "orange", "pink", "purple", "red", "white", "yellow",
  ]

  fileprivate mutating func skipColor() {
    if take("rgb(") || take("rgba(") {
      take { !$0.isAny(of: ")\r\n") }
      take(")")
    } else if take("#") {
      take { $0.isAlphanumeric }
    } else {
      _ = Self.colors.contains { take(word: $0) }
    }
  }
}
