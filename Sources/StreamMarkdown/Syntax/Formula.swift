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
    func indexOfCloser(in text: [UInt8], within range: Range<Int>) -> Int? {
      var index = range.lowerBound
      while index < range.upperBound {
        if text[index] == "$" || text[index] == "\\", text.has(closer, at: index) { return index }
        index += text[index] == "\\" ? 2 : 1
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
  }

  /// `$…$` is no longer than this, which also bounds how long a preview waits for it.
  private static let dollarLimit = 400
  private static let functionNames = ["log", "sin", "cos", "tan", "exp", "max", "min", "mod", "lim", "gcd", "det"]

  let delimiter: Delimiter
  let contentStart: Int
  let state: State

  /// Nil if no formula starts at `start`, whatever follows.
  init?(at start: Int, in text: [UInt8], isAtLineStart: Bool) {
    if text[start] == "$" {
      guard !text.has("$", at: start - 1) || !text.has("$", at: start + 1), !text.has("$$$", at: start) else {
        return nil
      }
      delimiter = text.has("$$", at: start) ? .dollars : .dollar
    } else {
      guard text.has("\\(", at: start) || text.has("\\[", at: start) else { return nil }
      delimiter = text[start + 1] == "(" ? .parenthesis : .bracket
    }
    contentStart = start + delimiter.size
    let state =
      delimiter == .dollar
      ? Self.state(ofDollarAt: start, in: text)
      : Self.state(of: delimiter, from: contentStart, in: text, isAtLineStart: isAtLineStart)
    guard let state else { return nil }
    self.state = state
  }

  static func hasTeX(_ text: some Sequence<UInt8>) -> Bool { text.contains(where: isTeX) }

  private static func isTeX(_ byte: UInt8) -> Bool {
    byte == "\\" || byte == "^" || byte == "_" || byte == "{" || byte == "="
  }

  private static func state(of delimiter: Delimiter, from start: Int, in text: [UInt8], isAtLineStart: Bool) -> State? {
    var end = start
    while end < text.count, text[end] != .newline, !text.has(delimiter.closer, at: end) {
      if delimiter != .dollars, text.has(delimiter.opener, at: end) { return nil }
      end += text[end] == "\\" && end + 1 < text.count && text[end + 1] != .newline ? 2 : 1
    }
    let content = text[start..<end]
    let hasSubstance = content.contains { $0.isAlphanumeric || $0 == "\\" || $0 >= 0x80 }
    guard text.has(delimiter.closer, at: end) else {
      if content.allSatisfy(\.isSpaceOrTab) { return isAtLineStart || delimiter != .dollars ? .open : .tentative }
      if isProse(content) { return delimiter == .dollars && !isAtLineStart ? nil : .undecided }
      return hasTeX(content) || (hasSubstance && isAtLineStart) ? .open : .undecided
    }
    switch delimiter {
    case .dollars: guard hasSubstance, !text.has("$$$", at: end), isAtLineStart || !isProse(content) else { return nil }
    case .bracket: guard !isEscapedBracket(content) else { return nil }
    default: guard !content.allSatisfy(\.isSpaceOrTab) else { return nil }
    }
    return .closed(at: end)
  }

  /// `\[1\]` and `\[your name\]` are brackets that a model kept from becoming links.
  private static func isEscapedBracket(_ content: ArraySlice<UInt8>) -> Bool {
    if content.allSatisfy(\.isSpaceOrTab) { return true }
    guard content.first != .space, content.allSatisfy({ $0.isAlphanumeric || $0 >= 0x80 || $0.isAny(of: " ,.:'") })
    else { return false }
    return content.count > 2 || content.allSatisfy(\.isDigit)
  }

  private static func state(ofDollarAt start: Int, in text: [UInt8]) -> State? {
    guard start == 0 || !text[start - 1].isAlphanumeric else { return nil }
    var end = start + 1
    while end < text.count, text[end] != .newline, text[end] != "$" {
      guard end - start < dollarLimit, text[end] != "`", !text.has("**", at: end) else { return nil }
      end += text[end] == "\\" && end + 1 < text.count && text[end + 1] != .newline ? 2 : 1
    }
    let content = text[start + 1..<end]
    guard !isProse(content), content.first?.isAny(of: "),;:/\"'?]") != true else { return nil }
    guard text.has("$", at: end) else { return .undecided }
    guard let first = content.first, let last = content.last, !content.allSatisfy(\.isSpaceOrTab) else { return nil }
    let next = end + 1 < text.count ? text[end + 1] : .space
    // The closer may be the sign of the next price or variable: `$5-$10`, `$HOME/$USER`, `${A}${B}`.
    if next.isDigit && !(content.holds("\\") && !last.isSpaceOrTab) || next == "{" { return nil }
    if next.isLetter || next == "_" || next == "(", last.isAny(of: " /:,;.(=-+\"'[") { return nil }
    if next.isLetter, content.count > 2, !hasTeX(content), content.contains(where: \.isLetter) { return nil }
    guard first.isSpaceOrTab || last.isSpaceOrTab else { return .closed(at: end) }
    // `$ x $` is math, where `5 $ or 6 $` is not.
    let hasWord = content.indices.dropLast().contains { content[$0].isLowercase && content[$0 + 1].isLowercase }
    let isPaddedAlike = first.isSpaceOrTab && last.isSpaceOrTab
    let hasSymbol = content.contains(where: \.isLetter) && !content.holds("|")
    return content.holds("\\") || (isPaddedAlike && (hasTeX(content) || (hasSymbol && !hasWord)))
      ? .closed(at: end) : nil
  }

  /// Whether words come before any sign of TeX. More text cannot change a yes, so a preview need not wait after one.
  private static func isProse(_ content: ArraySlice<UInt8>) -> Bool {
    let head = content.prefix { !isTeX($0) }
    let isPrice = head.first?.isDigit == true
    var (index, wordCount) = (head.startIndex, 0)
    while index < head.endIndex {
      // CJK, and the symbols and emoji after it.
      if head[index] >= 0xE3, head[index] != 0xF0 || isPrice { return true }
      let end = head.skipping(from: index, while: \.isLetter)
      let word = head[index..<end]
      if word.count >= (isPrice ? 2 : 3), word[word.startIndex + 1].isLowercase,
        word.count > 3
          || !functionNames.contains(where: {
            end < content.endIndex ? $0.utf8.elementsEqual(word) : $0.utf8.starts(with: word)
          })
      {
        let followsSpace = index > head.startIndex && head[index - 1] == .space
        wordCount += isPrice && (followsSpace || word.count > 3) ? 2 : followsSpace || wordCount == 0 ? 1 : 0
        if wordCount >= 2 { return true }
      }
      index = max(end, index + 1)
    }
    return false
  }
}
