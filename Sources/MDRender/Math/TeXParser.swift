import MDBytes
import StreamMarkdown

extension MathNode {
  /// Nil unless all of the formula is understood.
  package init?(_ math: Inline.Math) {
    guard math.tex.utf8.count <= TeXParser.sizeLimit else { return nil }
    var text = math.tex.withBytes { Array($0) }
    if math.isGrowing, let start = Self.startOfHalfTypedCommand(in: text) { text.removeSubrange(start...) }
    var parser = TeXParser(text: text, isGrowing: math.isGrowing)
    guard let node = try? parser.lines(), parser.index == text.count else { return nil }
    self = node
  }

  private static func startOfHalfTypedCommand(in text: [UInt8]) -> Int? {
    guard let slash = text.lastIndex(of: UInt8(ascii: "\\")), !text.has("\\", at: slash - 1) else { return nil }
    let endsInName = text[(slash + 1)...].allSatisfy { $0.isLetter }
    let namesEnvironment = text.has("\\begin", at: slash) || text.has("\\end", at: slash)
    let endsInEnvironmentName = namesEnvironment && !text[slash...].contains(anyOf: "}")
    return endsInName || endsInEnvironmentName ? slash : nil
  }
}

/// Reads the TeX that models write. Anything unknown is an error, so that no formula is half converted.
struct TeXParser {
  struct Unknown: Error {}

  static let sizeLimit = 8192
  private static let depthLimit = 24

  let text: [UInt8]
  /// Whether what is open at the end counts as closed.
  let isGrowing: Bool
  var index = 0
  var font = MathFont.standard
  var depth = 0

  var isAtEnd: Bool { index == text.count }

  /// A formula may have `\\` and `&` outside any environment.
  mutating func lines() throws(Unknown) -> MathNode {
    let rows = try rows()
    guard rows.count > 1 || rows[0].count > 1 else { return rows[0][0] }
    return .table(rows, rows.contains { $0.count > 1 } ? .alternating : .left)
  }

  mutating func rows() throws(Unknown) -> [[MathNode]] {
    var rows = [[try row()]]
    while true {
      if take("&") {
        rows[rows.count - 1].append(try row())
      } else if take("\\\\") {
        if text.has("[", at: index), index + 1 < text.count, text[index + 1].isDigit { _ = try optionalSource() }
        rows.append([try row()])
      } else {
        return rows.count > 1 && rows.last == [.empty] ? rows.dropLast() : rows
      }
    }
  }

  /// Reads up to whatever ends a row.
  mutating func row() throws(Unknown) -> MathNode {
    let outerFont = font
    defer { font = outerFont }
    var nodes: [MathNode] = []
    nodes.reserveCapacity(depth == 0 ? 16 : 4)
    var numerator: (node: MathNode, hasBar: Bool)?
    while true {
      skipSpace()
      if isAtEnd || text[index].isAny(of: "&}") { break }
      if text.has("\\\\", at: index) || isAt(command: "\\right") || isAt(command: "\\end") { break }
      if numerator == nil, isAt(command: "\\over") || isAt(command: "\\choose") {
        numerator = (.group(nodes.take()), commandName() == "over")
        continue
      }
      let node = try scripted(text[index].isAny(of: "^_") ? .empty : try atom(isArgument: false))
      if !node.isEmpty { nodes.append(node) }
    }
    guard let numerator else { return .group(nodes) }
    let fraction = MathNode.fraction(numerator.node, .group(nodes), hasBar: numerator.hasBar)
    return numerator.hasBar ? fraction : .fenced("(", fraction, ")")
  }

  /// A group in braces, or a single token.
  mutating func argument() throws(Unknown) -> MathNode {
    skipSpace()
    return isAtEnd && isGrowing ? .empty : try atom(isArgument: true)
  }

  /// The unparsed text between braces.
  mutating func source() throws(Unknown) -> ArraySlice<UInt8> {
    skipSpace()
    try expect("{")
    let start = index
    var open = 0
    while index < text.count, text[index] != "}" || open > 0 {
      open += text[index] == "{" ? 1 : text[index] == "}" ? -1 : 0
      index = min(text.count, index + (text[index] == "\\" ? 2 : 1))
    }
    let content = text[start..<index]
    try expect("}")
    return content
  }

  mutating func optionalSource() throws(Unknown) -> ArraySlice<UInt8> {
    guard take("[") else { return [] }
    let content = text[index...].prefix { $0 != "]" }
    index = content.endIndex
    try expect("]")
    return content
  }

  /// Parses a piece of this formula by itself.
  func parse(_ piece: some Sequence<UInt8>, font: MathFont = .standard) throws(Unknown) -> MathNode {
    var parser = TeXParser(text: Array(piece), isGrowing: isGrowing, font: font, depth: depth + 1)
    let node = try parser.row()
    guard parser.isAtEnd else { throw Unknown() }
    return node
  }

  @inline(__always) mutating func take(_ token: StaticString) -> Bool {
    guard text.has(token, at: index) else { return false }
    index += token.utf8CodeUnitCount
    return true
  }

  mutating func expect(_ token: StaticString) throws(Unknown) {
    guard take(token) || (isAtEnd && isGrowing) else { throw Unknown() }
  }

  mutating func skipSpace() {
    index = text.skipping(from: index) { $0.isWhitespace }
  }

  /// Reads the backslash at hand and the name after it.
  mutating func commandName() -> String {
    let start = index + 1
    index = min(text.count, max(start + 1, text.skipping(from: start) { $0.isLetter }))
    return String(bytes: text[start..<index])
  }

  @inline(__always) private func isAt(command: StaticString) -> Bool {
    let end = index + command.utf8CodeUnitCount
    return text[index] == "\\" && text.has(command, at: index) && (end == text.count || !text[end].isLetter)
  }

  private mutating func scripted(_ base: MathNode) throws(Unknown) -> MathNode {
    let next = text.skipping(from: index) { $0.isWhitespace }
    guard next < text.count, text[next].isAny(of: "'_^") || text.has("\\l", at: next) || text.has("\\n", at: next)
    else { return base }
    var (lower, upper, primes): (MathNode?, MathNode?, String) = (nil, nil, "")
    while true {
      let end = index
      skipSpace()
      if take("'") {
        primes += "′"
      } else if lower == nil, take("_") {
        lower = try argument()
      } else if upper == nil, take("^") {
        upper = try argument()
      } else if !take("\\limits"), !take("\\nolimits") {
        index = end
        break
      }
    }
    if lower == nil, upper == nil, primes.isEmpty { return base }
    let primed = primes.isEmpty ? base : .row([base, .symbol(primes, .closing)])
    if lower == nil, upper == .symbol("∘", .binary) { return .row([primed, .symbol("°", .ordinary)]) }
    return lower == nil && upper == nil ? primed : .scripts(primed, lower: lower, upper: upper)
  }

  private mutating func atom(isArgument: Bool) throws(Unknown) -> MathNode {
    guard !isAtEnd, depth < Self.depthLimit else { throw Unknown() }
    depth += 1
    defer { depth -= 1 }
    if text[index] == "\\" { return try command(named: commandName()) }
    if text.has("**", at: index), let bold = try markdownBold() { return bold }
    if take("{") {
      let node = try row()
      try expect("}")
      // Braces make an operator ordinary, as in `1{,}000`.
      if case .symbol(let symbol, .punctuation) = node { return .symbol(symbol, .ordinary) }
      return node
    }
    return text[index].isDigit && !isArgument ? number() : try character()
  }

  private mutating func number() -> MathNode {
    let start = index
    index = text.skipping(from: index) { $0.isDigit }
    while index + 1 < text.count, text[index + 1].isDigit {
      let end = text.skipping(from: index + 1) { $0.isDigit }
      guard text[index] == "." || (text[index] == "," && end - index == 4) else { break }
      index = end
    }
    let exponent = text.skipping(from: index + 2) { $0.isDigit }
    let hasSign = text.has("e-", at: index) || text.has("e+", at: index) || text.has("E-", at: index)
    if hasSign, exponent > index + 2 { index = exponent }
    return .symbol(font.styling(String(bytes: text[start..<index])), .number)
  }

  private mutating func character() throws(Unknown) -> MathNode {
    let start = index
    let byte = text[start]
    index = text.scalar(at: index).end
    let character = text.withUnsafeBufferPointer { String(valid: $0.part(start..<index)) }
    guard byte.isAlphanumeric || byte.isPunctuation || character.withVisibleControls == character else {
      throw Unknown()
    }
    switch byte {
    case "-": return .symbol("−", .binary)
    case "+", "*": return .symbol(character, .binary)
    case "=", "<", ">", ":":
      // `:=` and `<=` are one relation.
      return .symbol(take("=") ? character + "=" : character, .relation)
    case "(", "[": return .symbol(character, .opening)
    case ")", "]", "!": return .symbol(character, .closing)
    case ",", ";": return .symbol(character, .punctuation)
    case "~": return .space(6)
    case "'": return .symbol("′", .closing)
    case "}", "&", "^", "_", "$", "#": throw Unknown()
    case _ where byte.isDigit: return .symbol(font.styling(character), .number)
    case _ where byte.isLetter: return .symbol(font.styling(character), font == .upright ? .ordinary : .variable)
    default: return .symbol(character, character.withBytes(MathSymbols.role(ofSymbol:)))
    }
  }
}

extension Inline.Math {
  /// Whether it can be shown as Unicode and MathML. If not, it shows as its TeX.
  public var converts: Bool { MathNode(self) != nil }
}
