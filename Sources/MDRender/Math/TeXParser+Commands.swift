import MDBytes

extension TeXParser {
  /// The commands that only make a delimiter taller.
  private static let sizes = Set(
    ["big", "Big", "bigg", "Bigg"].flatMap { [$0, $0 + "l", $0 + "r", $0 + "m"] } + ["middle"])

  mutating func command(named name: String) throws(Unknown) -> MathNode {
    if let symbol = name.withBytes(MathSymbols.node(named:)) { return symbol }
    switch name {
    case "frac", "dfrac", "tfrac", "cfrac": return .fraction(try argument(), try argument(), hasBar: true)
    case "binom", "dbinom", "tbinom": return .fenced("(", .fraction(try argument(), try argument(), hasBar: false), ")")
    case "sqrt":
      let index = try parse(try optionalSource())
      return .root(try argument(), index: index == .empty ? nil : index)
    case "text", "textrm", "textbf", "textit", "texttt", "textsf", "textnormal", "mbox", "emph":
      return try words(try source())
    case "operatorname":
      _ = take("*")
      guard case .text(let name) = try words(try source()) else { throw Unknown() }
      return .symbol(name, .function)
    case "boxed":
      if let words = phrase() { return .boxed(words) }
      return .boxed(try argument())
    case "fbox": return .boxed(try words(try source()))
    case "left": return try fenced()
    case "begin": return try environment()
    case "not":
      guard case .symbol(let symbol, let role) = try argument() else { throw Unknown() }
      return .symbol(["=": "≠", "∈": "∉", "≡": "≢", "⊂": "⊄", "⊆": "⊈"][symbol] ?? symbol + "\u{338}", role)
    case "rm", "bf", "it", "cal":
      font = MathFont(command: "math" + name) ?? font
      return .empty
    default: return try decoration(named: name)
    }
  }

  /// The commands that put something around, over or after their argument, and those that change only its look.
  private mutating func decoration(named name: String) throws(Unknown) -> MathNode {
    if let style = MathFont(command: name) { return try argument(in: style) }
    if let accent = MathSymbols.accents[name] { return .accent(try argument(), accent) }
    if let (opening, closing) = MathSymbols.enclosures[name] { return .fenced(opening, try argument(), closing) }
    switch name {
    case "overset", "stackrel", "underset":
      let script = try argument()
      let base = try argument()
      return name == "underset" ? .stack(base, below: script, above: nil) : .stack(base, below: nil, above: script)
    case "xrightarrow", "xleftarrow":
      let below = try parse(try optionalSource())
      return .stack(
        .symbol(name == "xleftarrow" ? "⟵" : "⟶", .relation), below: below == .empty ? nil : below,
        above: try argument())
    case "underbrace", "overbrace":
      let isBelow = name == "underbrace"
      let base = MathNode.accent(try argument(), .init(combining: nil, spacing: isBelow ? "⏟" : "⏞", isBelow: isBelow))
      skipSpace()
      guard take(isBelow ? "_" : "^") else { return base }
      return isBelow ? .stack(base, below: try argument(), above: nil) : .stack(base, below: nil, above: try argument())
    case "pmod": return .row([.space(9), .fenced("(", .row([.text("mod"), .space(6), try argument()]), ")")])
    case "tag": return .row([.space(36), .fenced("(", try words(try source()), ")")])
    case "substack":
      try expect("{")
      let rows = try rows()
      try expect("}")
      return .table(rows, .centered)
    case "cancelto":
      let value = try argument()
      return .scripts(try decoration(named: "cancel"), lower: nil, upper: value)
    case "ce": return try chemistry(try source())
    case "label", "color", "phantom", "vphantom", "vspace", "hspace", "textcolor":
      _ = try source()
      if name == "textcolor" { return try argument() }
      return name == "hspace" || name == "phantom" ? .space(18) : .empty
    case "mathop", "mathrel", "mathbin", "mathord", "smash": return try argument()
    default:
      guard Self.sizes.contains(name) else { throw Unknown() }
      return try argument()
    }
  }

  private mutating func argument(in style: MathFont) throws(Unknown) -> MathNode {
    let outer = font
    font = style
    defer { font = outer }
    return try argument()
  }

  /// The group at hand as text, if it is words that a model has not put in `\text`.
  private mutating func phrase() -> MathNode? {
    var ahead = self
    guard let source = try? ahead.source(), Self.isPhrase(source), let node = try? words(source) else { return nil }
    index = ahead.index
    return node
  }

  /// Markdown's `**…**`, which a model has left in a formula. After an operand, the stars are a power.
  mutating func markdownBold() throws(Unknown) -> MathNode? {
    let before = text[..<index].droppingLast { $0.isWhitespace }
    let name = before.droppingLast { $0.isLetter }
    let followsRelation =
      before.last?.isAny(of: "=<>:&") ?? true || (name.count < before.count && name.last == UInt8(ascii: "\\"))
    guard followsRelation, let end = text.indices.dropFirst(index + 3).first(where: { text.has("**", at: $0) }) else {
      return nil
    }
    let content = text[index + 2..<end]
    index = end + 2
    return Self.isPhrase(content) ? try words(content) : try parse(content)
  }

  private static func isPhrase(_ source: ArraySlice<UInt8>) -> Bool {
    let parts = source.split(separator: .space)
    let hasWord = parts.contains {
      $0.count > 2 && $0.dropFirst().prefix(2).allSatisfy { $0.isLowercase } && $0.first?.isLetter == true
    }
    return parts.count > 1 && hasWord && !source.contains { $0.isAny(of: "^_={$") }
  }

  private mutating func fenced() throws(Unknown) -> MathNode {
    let opening = try delimiter()
    let body = try row()
    try expect("\\right")
    return .fenced(opening, body, try delimiter())
  }

  private mutating func delimiter() throws(Unknown) -> String {
    let node = try argument()
    if node == .empty { return "" }
    guard case .symbol(let symbol, _) = node else { throw Unknown() }
    return [".": "", "<": "⟨", ">": "⟩"][symbol] ?? symbol
  }

  private mutating func environment() throws(Unknown) -> MathNode {
    let name = try source()
    guard let (opening, closing, alignment) = MathSymbols.environments[String(bytes: name.filter { $0 != "*" })] else {
      throw Unknown()
    }
    if name.starts(with: "array".utf8) || name.starts(with: "alignat".utf8) { _ = try source() }
    let rows = try rows()
    try expect("\\end")
    guard try source() == name || isGrowing else { throw Unknown() }
    let body = rows.count == 1 && rows[0].count == 1 ? rows[0][0] : .table(rows, alignment)
    return opening.isEmpty ? body : .fenced(opening, body, closing)
  }

  /// Text, which may hold `$…$` or `\(…\)`.
  private func words(_ source: ArraySlice<UInt8>) throws(Unknown) -> MathNode {
    var nodes: [MathNode] = []
    var text: [UInt8] = []
    var index = source.startIndex
    while let byte = source[index...].first {
      index += 1
      if byte == "$" {
        let math = source[index...].prefix { $0 != "$" }
        nodes += [.text(text.takeString().withVisibleControls), try parse(math)]
        index = min(source.endIndex, math.endIndex + 1)
      } else if byte == "\\", source.has("(", at: index) {
        let end = source.indices[index...].first { source.has("\\)", at: $0) } ?? source.endIndex
        nodes += [.text(text.takeString().withVisibleControls), try parse(source[index + 1..<end])]
        index = min(source.endIndex, end + 2)
      } else if byte == "\\" {
        guard let next = source[index...].first, next.isAny(of: "$%&#_{} ,;") else { throw Unknown() }
        text.append(next.isAny(of: ",;") ? .space : next)
        index += 1
      } else if byte != "{", byte != "}" {
        text.append(byte == "~" ? .space : byte)
      }
    }
    return .group(nodes + [.text(text.takeString().withVisibleControls)])
  }

  /// In mhchem's `\ce`, a number after an element is a subscript, and a sign at the end of a word is a charge.
  private func chemistry(_ source: ArraySlice<UInt8>) throws(Unknown) -> MathNode {
    let arrows = ["->": "\\rightarrow", "<-": "\\leftarrow", "<=>": "\\rightleftharpoons", "<->": "\\leftrightarrow"]
    let words = source.split { $0.isWhitespace }.map { word -> String in
      if let arrow = arrows[String(bytes: word)] { return arrow }
      let hasCharge = word.count > 1 && word.last?.isAny(of: "+-") == true
      let body = hasCharge ? word.dropLast().prefix { $0 != "^" } : word
      let charge = String(bytes: word[body.endIndex...].drop { $0 == "^" })
      let formula = body.indices.map { index in
        let element = body[..<index].droppingLast { $0.isDigit }.last ?? .space
        let isCount = body[index].isDigit && (element.isLetter || element.isAny(of: ")]"))
        let opens = isCount && !body[index - 1].isDigit
        let closes = isCount && (index + 1 == body.endIndex || !body[index + 1].isDigit)
        return (opens ? Array("_{".utf8) : []) + [body[index]] + (closes ? Array("}".utf8) : [])
      }
      return String(bytes: Array(formula.joined())) + (hasCharge ? "^{\(charge)}" : "")
    }
    return try parse(words.joined(separator: " ").utf8, font: .upright)
  }
}
