import MDBytes

/// TeX that a model has written with no delimiters. Only what prose never holds is taken, piece by piece.
extension InlineRule {
  private static let groupLimit = 400
  private static let scriptLimit = 40
  private static let depthLimit = 6

  /// By how many groups they take.
  private static let commands: [String: Int] = {
    let lists = [
      """
      alpha beta gamma delta epsilon theta lambda mu pi rho sigma tau phi omega Delta Sigma Omega infty times cdot div pm
      le leq ge geq ne neq approx equiv mid nmid in notin subset subseteq cup cap to rightarrow Rightarrow implies iff
      ldots cdots
      """, "boxed sqrt text pmod overline mathbb mathbf mathrm", "frac dfrac tfrac binom",
    ]
    let entries = lists.enumerated().flatMap { count, list in Set(words: list).map { ($0, count) } }
    return Dictionary(uniqueKeysWithValues: entries)
  }()

  /// After these, a command is being talked about.
  private static let mentions = Set(words: "use using type write command macro the with within inside like called")

  static let bareCommands = InlineRule(name: .bareMath, triggers: "\\") { index, text, scanner in
    guard scanner.grammar.dialect.rules.contains(.math), text[index + 1].isLetter else { return nil }
    var end = text.skipping(from: index + 1, limit: 12) { $0.isLetter }
    let name = String(bytes: text.bytes[index + 1..<end])
    if text.breaksOff(at: end) { return commands.keys.contains { $0.hasPrefix(name) } ? .undecided : nil }
    guard let groupCount = commands[name] else { return nil }
    let word = text.word(before: index)
    guard !mentions.contains(String(bytes: word).lowercased()) else { return nil }
    guard groupCount > 0 || followsOperand(index, word: word, in: &text) else { return nil }
    for _ in 0..<groupCount {
      guard let groupEnd = endOfGroup(at: end, limit: groupLimit, in: &text) else {
        return waiting(at: end, limit: groupLimit, in: &text)
      }
      guard text.bytes[end..<groupEnd].contains(where: { $0.isAlphanumeric || $0 >= 0x80 }) else { return nil }
      end = groupEnd
    }
    return formula(index..<end, in: text.bytes)
  }

  /// `_{t-1}` or `^{n}` after a symbol. After a word, as in `user_{id}`, it is a template.
  static let bareScripts = InlineRule(name: .bareMath, triggers: "_^") { index, text, scanner in
    let previous = text[index - 1]
    guard previous.isAlphanumeric || previous >= 0x80 || previous.isAny(of: ")}") else { return nil }
    guard scanner.grammar.dialect.rules.contains(.math), text[index + 1] == "{" || text.ends(at: index + 1) else {
      return nil
    }
    let base = text.bytes[max(0, index - 3)..<index]
    let symbol = base[base.droppingLast { $0.isLetter || $0.isAny(of: "_$/") }.endIndex...]
    guard symbol.count < 2, previous != "}" || scanner.followsFeignedLetter(at: index) else { return nil }
    guard let end = endOfGroup(at: index + 1, limit: scriptLimit, in: &text) else {
      return waiting(at: index + 1, limit: scriptLimit, in: &text)
    }
    let content = text.bytes[index + 2..<end - 1]
    let hasWord = content.indices.dropLast(3).contains { content[$0..<$0 + 4].allSatisfy { $0.isLetter } }
    guard !content.isEmpty, !hasWord || content.contains(anyOf: "\\") else { return nil }
    // Half of a pair of scripts must not be converted alone.
    guard !text[index - 2].isAny(of: "_^") else { return nil }
    guard text[end].isAny(of: "_^"), text[end] != text[index] else { return formula(index..<end, in: text.bytes) }
    if text.breaksOff(at: end + 1) { return .undecided }
    let next = text.scalar(at: end + 1)
    let isScript = next.properties.isAlphabetic || next.properties.isMath || text[end + 1].isDigit
    let size =
      text[end + 1].isDigit ? text.skipping(from: end + 1, limit: 8) { $0.isDigit } - end - 1 : UTF8.width(next)
    guard isScript else { return formula(index..<end, in: text.bytes) }
    let tex = String(bytes: text.bytes[index...end]) + "{\(String(bytes: text.bytes[end + 1..<end + 1 + size]))}"
    return Finding(.node(.math(Inline.Math(tex: tex, isDisplay: false))), index..<end + 1 + size)
  }

  private static func followsOperand(_ index: Int, word: Slice<Bytes>, in text: inout Lookahead) -> Bool {
    guard word.isEmpty else { return word.count == 1 && !text.has(" a ", at: word.startIndex - 1) }
    let previous = text.bytes[max(0, index - 2)..<index].withoutEndSpace.last ?? .space
    return previous.isDigit || previous.isAny(of: ")}=<>+")
  }

  /// The index after the brace that closes the one at `start`, within its line.
  private static func endOfGroup(at start: Int, limit: Int, in text: inout Lookahead) -> Int? {
    guard text[start] == "{" else { return nil }
    var depth = 0
    var index = start
    while index - start < limit, depth <= depthLimit, !text[index].isAny(of: "\n`$") {
      if text[index] == "{" { depth += 1 }
      if text[index] == "}" { depth -= 1 }
      if depth == 0 { return index + 1 }
      index = text.indexAfterEscape(at: index)
    }
    return nil
  }

  /// Holds a preview back while the group at `start` may still close.
  private static func waiting(at start: Int, limit: Int, in text: inout Lookahead) -> Finding? {
    guard text[start] == "{" else { return text.breaksOff(at: start) ? .undecided : nil }
    guard text.bytes.count - start <= limit else { return nil }
    return text.awaitsMore(at: text.skipping(from: start, limit: limit) { !$0.isAny(of: "\n`$") }) ? .undecided : nil
  }

  private static func formula(_ range: Range<Int>, in text: Bytes) -> Finding {
    Finding(.node(.math(Inline.Math(tex: String(bytes: text[range]), isDisplay: false))), range)
  }
}
