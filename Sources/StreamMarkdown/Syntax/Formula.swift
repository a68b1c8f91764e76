import MDBytes

/// Tells a formula from money, shell variables and escaped brackets.
struct Formula {
  enum Delimiter: Equatable, Sendable {
    case dollar, dollars, parenthesis, bracket
    /// `\begin{name}` and `\end{name}`, which are part of the formula.
    case environment(String)

    var size: Int {
      if case .environment = self { 0 } else { self == .dollar ? 1 : 2 }
    }

    var isDisplay: Bool { self != .dollar && self != .parenthesis }

    fileprivate var opener: StaticString { self == .parenthesis ? "\\(" : "\\[" }
    var closer: StaticString {
      switch self {
      case .dollar: "$"
      case .dollars: "$$"
      case .parenthesis: "\\)"
      case .bracket: "\\]"
      case .environment: "\\end{"
      }
    }

    /// Where the closer stands, passing over what a backslash escapes.
    func indexOfCloser(from start: Int, in text: inout Lookahead) -> Int? {
      var index = text.find("$\\", from: start)
      while !text.ends(at: index) {
        if text.has(closer, at: index) {
          guard case .environment(let name) = self else { return index }
          let end = text.endOfMatch(with: (name + "}").utf8, at: index + 5)
          if end == index + 6 + name.utf8.count { return end }
        }
        index = text.find("$\\", from: text.indexAfterEscape(at: index))
      }
      return nil
    }
  }

  /// What an opener is, judged by the rest of its line.
  enum State: Equatable {
    /// A formula whose closer stands at this index.
    case closed(at: Int)
    /// A formula that goes on in the next line.
    case open
    /// `$$` ends a line of prose. It opens a formula if the next line looks like one.
    case tentative
    /// No formula so far, but more of the line may make it one.
    case undecided
    /// A regular expression that ends at this index, with its brackets escaped.
    case pattern(end: Int)
  }

  /// `$…$` is no longer than this, which also bounds how long a preview waits for it.
  private static let dollarLimit = 400
  private static let functionNames = ["log", "sin", "cos", "tan", "exp", "max", "min", "mod", "lim", "gcd", "det"]

  private static let environments = Set(
    words: """
      align aligned alignat array Bmatrix bmatrix cases eqnarray equation gather gathered matrix multline pmatrix split
      Vmatrix vmatrix
      """)

  let delimiter: Delimiter
  let contentStart: Int
  let state: State

  /// The index after it, if it is closed.
  var end: Int? {
    switch state {
    case .closed(let closer): closer + delimiter.size
    case .pattern(let end): end
    default: nil
    }
  }

  /// Nil if no formula starts at `start`.
  init?(at start: Int, in text: inout Lookahead, isAtLineStart: Bool) {
    switch text[start + 1] {
    case "$" where text[start] == "$":
      guard text[start - 1] != "$", text[start + 2] != "$" else { return nil }
      delimiter = .dollars
    case _ where text[start] == "$": delimiter = .dollar
    case "(": delimiter = .parenthesis
    case "[": delimiter = .bracket
    case "b":
      guard let formula = Formula(environmentAt: start, in: &text, isAtLineStart: isAtLineStart) else { return nil }
      self = formula
      return
    default: return nil
    }
    contentStart = start + delimiter.size
    let state =
      delimiter == .dollar
      ? Self.state(ofDollarAt: start, in: &text)
      : Self.state(of: delimiter, from: contentStart, in: &text, isAtLineStart: isAtLineStart)
    guard let state else { return nil }
    self.state = state
  }

  private init?(environmentAt start: Int, in text: inout Lookahead, isAtLineStart: Bool) {
    contentStart = start
    let nameStart = text.endOfMatch(with: "\\begin{".utf8, at: start)
    let hasBegun = nameStart == start + 7
    let nameEnd = hasBegun ? text.skipping(from: nameStart, limit: 12) { $0.isLetter || $0 == "*" } : nameStart
    let name = text.bytes[nameStart..<nameEnd]
    delimiter = .environment(String(bytes: name))
    if text.breaksOff(at: nameEnd) {
      state = .undecided
      return
    }
    guard hasBegun, text[nameEnd] == "}", Self.environments.contains(String(bytes: name.droppingLast { $0 == "*" }))
    else { return nil }
    let lineEnd = text.find("\n", from: nameEnd)
    var line = Lookahead(text.bytes.part(..<lineEnd))
    let closer = delimiter.indexOfCloser(from: nameEnd, in: &line)
    // `\begin{align} and \end{align}` is a sentence about them.
    let content = text.bytes.part(nameEnd + 1..<(closer.map { $0 - name.count - 6 } ?? lineEnd))
    guard !Self.isProse(content), closer == nil || content.contains(anyOf: "\\&=") else { return nil }
    state = closer.map { .closed(at: $0) } ?? (isAtLineStart ? .open : .undecided)
  }

  static func hasTeX(_ text: some Sequence<UInt8>) -> Bool { text.contains(where: isTeX) }

  static func isTeX(_ byte: UInt8) -> Bool { byte.isAny(of: "\\^_{=") }

  private static func state(of delimiter: Delimiter, from start: Int, in text: inout Lookahead, isAtLineStart: Bool)
    -> State?
  {
    var end = text.find("$\\\n", from: start)
    while text[end] != .newline, !text.has(delimiter.closer, at: end) {
      if delimiter != .dollars, text.has(delimiter.opener, at: end) { return nil }
      end = text.find("$\\\n", from: text.indexAfterEscape(at: end))
    }
    let content = text.bytes.part(start..<end)
    let isBlank = content.allSatisfy { $0.isSpaceOrTab }
    let hasSubstance = content.contains { $0.isAlphanumeric || $0 == "\\" || $0 >= 0x80 }
    let isAmongWords = delimiter == .dollars && !isAtLineStart
    if isAmongWords, isProse(content) { return nil }
    guard text.has(delimiter.closer, at: end) else {
      if isBlank { return isAmongWords ? .tentative : .open }
      let looksLikeMath = hasTeX(content) || (hasSubstance && isAtLineStart)
      return looksLikeMath && !isProse(content) ? .open : .undecided
    }
    if delimiter != .dollars, isPattern(content) { return .pattern(end: end + delimiter.size) }
    let isRefused =
      switch delimiter {
      case .dollars: !hasSubstance || text[end + 2] == "$"
      case .bracket: isBlank || isEscapedBracket(content)
      case .parenthesis, .dollar, .environment: isBlank
      }
    return isRefused ? nil : .closed(at: end)
  }

  /// `[a-z]+` and `\d+` repeat a class of characters, where a formula would have another operand.
  private static func isPattern(_ content: Bytes) -> Bool {
    guard !content.contains(anyOf: " "), let last = content.droppingLast(while: { $0.isAny(of: ")?") }).indices.last
    else { return false }
    guard content[last].isAny(of: "+*"), last > 0 else { return false }
    let isClass = content[last - 1].isAny(of: "dwsSDW") && content.has("\\", at: last - 2)
    return isClass || content[last - 1].isAny(of: "].")
  }

  /// `\[1\]` and `\[your name\]` are brackets that a model kept from becoming links.
  private static func isEscapedBracket(_ content: Bytes) -> Bool {
    let isWords = content.allSatisfy { $0.isAlphanumeric || $0 >= 0x80 || $0.isAny(of: " ,.:'") }
    guard isWords, content.first != .space else { return false }
    return content.count > 2 || content.allSatisfy { $0.isDigit }
  }

  private static func state(ofDollarAt start: Int, in text: inout Lookahead) -> State? {
    // After `^`, a pattern starts with a variable.
    guard !text[start - 1].isAlphanumeric, text[start - 1] != "^", !text[start + 1].isAny(of: "),;:/\"'?]") else {
      return nil
    }
    // `"$*"` and `"$1"` are a shell's.
    if text[start - 1] == "\"", text[start + 2] == "\"" { return nil }
    // Prose stays prose whatever follows, so a look past the end counts only if it is none.
    var ahead = text
    var end = start + 1
    while !ahead[end].isAny(of: "$\n") {
      guard end - start < dollarLimit, ahead[end] != "`", !ahead.has("**", at: end) else { return nil }
      end = ahead.indexAfterEscape(at: end)
    }
    let content = text.bytes.part(start + 1..<end)
    guard !isProse(content) else { return nil }
    text = ahead
    guard text[end] == "$" else { return .undecided }
    guard !content.allSatisfy({ $0.isSpaceOrTab }), !isNextSign(after: content, before: text[end + 1]) else {
      return nil
    }
    let isShell = isTwoParameters(content) || isInPattern(content)
    return isWellSpaced(content) && !isTwoPrices(content) && !isShell ? .closed(at: end) : nil
  }

  /// `$30, 25$` and `$80 / 65$`, where `$0, 1$` is math.
  private static func isTwoPrices(_ content: Bytes) -> Bool {
    let first = content.skipping(from: 0) { $0.isDigit || $0 == "." }
    guard first > 1, content.has(", ", at: first) || content.has(" / ", at: first) else { return false }
    let second = content[first...].drop { $0.isAny(of: ", /") }
    return second.count > 1 && second.allSatisfy { $0.isDigit || $0 == "." }
  }

  /// Whether a variable and an anchor enclose a regular expression. TeX has no `\s`, `\d` or `\w`, and no `.*`.
  private static func isInPattern(_ content: Bytes) -> Bool {
    content.indices.dropLast().contains { index in
      let endsCommand = index + 2 == content.count || !content[index + 2].isLetter
      let isClass = content[index] == "\\" && content[index + 1].isAny(of: "sdw") && !content.has("\\", at: index - 1)
      return (isClass && endsCommand) || (index + 2 == content.count && content.has(".*", at: index))
    }
  }

  /// `$*/$!`, where `$*$` is math.
  private static func isTwoParameters(_ content: Bytes) -> Bool {
    content.count > 1 && content[0].isAny(of: "*!@#") && !content[1].isAlphanumeric && content[1] != "\\"
  }

  /// Whether the `$` between the two starts the next price or variable.
  private static func isNextSign(after content: Bytes, before next: UInt8) -> Bool {
    let last = content[content.count - 1]
    if next == "{" { return true }  // ${A}${B}
    if next.isDigit { return last.isSpaceOrTab || !content.contains(anyOf: "\\") }  // $5-$10
    let startsName = next.isLetter || next.isAny(of: "_(")
    if startsName, last.isAny(of: " /:,;.(=-+\"'[") { return true }  // $HOME/$USER
    let isName = content.count > 2 && !hasTeX(content) && content.contains { $0.isLetter }
    return next.isLetter && isName  // $HOME$USER
  }

  /// `$ x $` is math, where `5 $ or 6 $` is not.
  private static func isWellSpaced(_ content: Bytes) -> Bool {
    let padCount = [content[0], content[content.count - 1]].count { $0.isSpaceOrTab }
    if padCount == 0 || content.contains(anyOf: "\\") { return true }
    let hasWord = content.indices.dropLast().contains { content[$0].isLowercase && content[$0 + 1].isLowercase }
    // Outside brackets, a bar more often parts two cells.
    let partsCells = content.prefix { !$0.isAny(of: "([") }.contains(anyOf: "|")
    let hasSymbol = content.contains { $0.isLetter } && !partsCells
    return padCount == 2 && (hasTeX(content) || (hasSymbol && !hasWord))
  }

  /// Whether words come before any sign of TeX. More text cannot change a yes, so a preview need not wait after one.
  private static func isProse(_ content: Bytes) -> Bool {
    let head = content.part(..<content.skipping(from: 0) { !isTeX($0) })
    let isPrice = head.first?.isDigit == true
    var index = 0
    var wordCount = 0
    while index < head.count, wordCount < 2 {
      // CJK, and the symbols and emoji after it.
      if head[index] >= 0xE3, head[index] != 0xF0 || isPrice { return true }
      let word = head.part(index..<head.skipping(from: index) { $0.isLetter })
      let isLong = word.count >= (isPrice ? 2 : 3)
      if isLong, word[1].isLowercase, !isFunctionName(word, mayGrow: index + word.count == content.count) {
        let followsSpace = head.has(" ", at: index - 1)
        if isPrice, followsSpace || word.count > 3 { return true }
        if followsSpace || wordCount == 0 { wordCount += 1 }
      }
      index += max(word.count, 1)
    }
    return wordCount >= 2
  }

  private static func isFunctionName(_ word: Bytes, mayGrow: Bool) -> Bool {
    word.count <= 3 && functionNames.contains { mayGrow ? $0.utf8.starts(with: word) : $0.utf8.elementsEqual(word) }
  }
}

extension Lookahead {
  /// Passes a byte, and what it escapes within its line.
  mutating func indexAfterEscape(at index: Int) -> Int {
    self[index] == "\\" && self[index + 1] != .newline ? index + 2 : index + 1
  }
}
