import MDBytes

/// Tells a formula from money, shell variables and escaped brackets.
struct Formula {
  enum Delimiter: Equatable, Sendable {
    case dollar, dollars, parenthesis, bracket

    var size: Int { self == .dollar ? 1 : 2 }
    var isDisplay: Bool { self == .dollars || self == .bracket }

    fileprivate var opener: StaticString { self == .parenthesis ? "\\(" : "\\[" }
    fileprivate var closer: StaticString {
      switch self {
      case .dollar: "$"
      case .dollars: "$$"
      case .parenthesis: "\\)"
      case .bracket: "\\]"
      }
    }

    /// Where the closer stands, passing over what a backslash escapes.
    func indexOfCloser(from start: Int, in text: inout Lookahead) -> Int? {
      var index = text.find("$\\", from: start)
      while !text.has(closer, at: index) {
        guard !text.ends(at: index) else { return nil }
        index = text.find("$\\", from: text.indexAfterEscape(at: index))
      }
      return index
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
  }

  /// `$…$` is no longer than this, which also bounds how long a preview waits for it.
  private static let dollarLimit = 400
  private static let functionNames = ["log", "sin", "cos", "tan", "exp", "max", "min", "mod", "lim", "gcd", "det"]

  let delimiter: Delimiter
  let contentStart: Int
  let state: State

  /// Nil if no formula starts at `start`.
  init?(at start: Int, in text: inout Lookahead, isAtLineStart: Bool) {
    switch text[start + 1] {
    case "$" where text[start] == "$":
      guard text[start - 1] != "$", text[start + 2] != "$" else { return nil }
      delimiter = .dollars
    case _ where text[start] == "$": delimiter = .dollar
    case "(": delimiter = .parenthesis
    case "[": delimiter = .bracket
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
    let isRefused =
      switch delimiter {
      case .dollars: !hasSubstance || text[end + 2] == "$"
      case .bracket: isBlank || isEscapedBracket(content)
      case .parenthesis, .dollar: isBlank
      }
    return isRefused ? nil : .closed(at: end)
  }

  /// `\[1\]` and `\[your name\]` are brackets that a model kept from becoming links.
  private static func isEscapedBracket(_ content: Bytes) -> Bool {
    let isWords = content.allSatisfy { $0.isAlphanumeric || $0 >= 0x80 || $0.isAny(of: " ,.:'") }
    guard isWords, content.first != .space else { return false }
    return content.count > 2 || content.allSatisfy { $0.isDigit }
  }

  private static func state(ofDollarAt start: Int, in text: inout Lookahead) -> State? {
    guard !text[start - 1].isAlphanumeric, !text[start + 1].isAny(of: "),;:/\"'?]") else { return nil }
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
    return isWellSpaced(content) ? .closed(at: end) : nil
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
    let hasSymbol = content.contains { $0.isLetter } && !content.contains(anyOf: "|")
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
  fileprivate mutating func indexAfterEscape(at index: Int) -> Int {
    self[index] == "\\" && self[index + 1] != .newline ? index + 2 : index + 1
  }
}
