import MDBytes

/// What a program has left open at the end of a line. While anything is, the next line is its own, whatever it looks like.
struct ProgramState: Sendable {
  /// No string or comment is longer. One that seems to be was never opened.
  private static let lineLimit = 400
  private static let longQuotes: [(opener: StaticString, closer: StaticString)] = [
    ("\"\"\"", "\"\"\""), ("'''", "'''"), ("/*", "*/"), ("`", "`"), ("<!--", "-->"),
  ]

  private enum Span {
    /// By its index in ``longQuotes``.
    case quote(Int)
    case hereDocument(end: [UInt8])
  }

  /// How many brackets are open.
  private(set) var depth = 0
  /// Whether the last line ended in a backslash.
  private(set) var isContinued = false
  /// The indent of the line that opened the span.
  private(set) var spanIndent = 0
  private var span: Span?
  private var spanLineCount = 0

  /// Whether a string, a comment or a here-document is open.
  var isInSpan: Bool { span != nil }

  mutating func read(_ line: ArraySlice<UInt8>, indent: Int, in language: SourceCode.Language) {
    if span == nil { (spanLineCount, spanIndent) = (0, indent) }
    spanLineCount += 1
    if spanLineCount > Self.lineLimit { span = nil }
    let text = line.withoutEndSpace
    if case .hereDocument(let end) = span {
      if text.droppingLast(while: { $0.isAny(of: ";,") }).elementsEqual(end) { span = nil }
      return
    }
    isContinued = text.last == UInt8(ascii: "\\") && language != .latex
    var index = text.startIndex
    while let sign = text[min(index, text.endIndex)...].firstIndex(where: { $0.isAny(of: "\\\"'`/*<-#()[]{}") }) {
      index = read(at: sign, in: text, language: language)
    }
  }

  /// Returns where to go on.
  private mutating func read(at index: Int, in text: ArraySlice<UInt8>, language: SourceCode.Language) -> Int {
    let byte = text[index]
    if byte == "\\" { return index + 2 }
    if case .quote(let kind) = span {
      let closer = Self.longQuotes[kind].closer
      guard text.has(closer, at: index) else { return index + 1 }
      span = nil
      return index + closer.utf8CodeUnitCount
    }
    let kind = Self.longQuotes.firstIndex { $0.opener.utf8Start.pointee == byte }
    if let kind, opensQuote(kind, at: index, in: text, language: language) {
      span = .quote(kind)
      return index + Self.longQuotes[kind].opener.utf8CodeUnitCount
    }
    guard !language.isMarkup else { return index + 1 }
    if let end = Self.hereDocumentEnd(at: index, in: text) {
      span = .hereDocument(end: end)
      return text.endIndex
    }
    let startsWord = index == text.startIndex || text[index - 1].isSpaceOrTab
    if startsWord, byte == "#" || text.has("//", at: index) && language != .python { return text.endIndex }
    if byte.isAny(of: "([{") { depth += 1 }
    if byte.isAny(of: ")]}") { depth = max(0, depth - 1) }
    return byte.isAny(of: "\"'") ? Self.endOfShortString(at: index, in: text) : index + 1
  }

  private func opensQuote(_ kind: Int, at index: Int, in text: ArraySlice<UInt8>, language: SourceCode.Language) -> Bool
  {
    guard text.has(Self.longQuotes[kind].opener, at: index) else { return false }
    // A string's opener follows an operator, or a prefix such as `f`. After other words it closes one that began unseen.
    let before = text[..<index]
    let word = before[before.droppingLast { $0.isAlphanumeric }.endIndex...]
    let followsOperand = word.count > 2 || (word.isEmpty && before.last?.isAny(of: ")].!?") == true)
    switch text[index] {
    case "<": return language.isMarkup
    case "`": return language == .javascript
    case "/":
      return !language.isMarkup && language != .python && language != .shell && before.last?.isAlphanumeric != true
    default: return !language.isMarkup && !followsOperand
    }
  }

  /// A quote with no partner in its line is an apostrophe.
  private static func endOfShortString(at start: Int, in text: ArraySlice<UInt8>) -> Int {
    var index = start + 1
    while index < text.endIndex, text[index] != text[start] { index += text[index] == "\\" ? 2 : 1 }
    return index < text.endIndex ? index + 1 : start + 1
  }

  /// The word of `<<EOF`, `<<-'END'`, `<<~SQL` or `<<<HTML`. In `1 << BITS` a space follows the operator, and no quote.
  private static func hereDocumentEnd(at index: Int, in text: ArraySlice<UInt8>) -> [UInt8]? {
    guard text.has("<<", at: index), index == text.startIndex || !text[index - 1].isDigit else { return nil }
    let signs = text[(index + 2)...].prefix { $0.isAny(of: "<-~ '\"") }
    let word = text[signs.endIndex...].prefix { $0.isAlphanumeric || $0 == "_" }
    let isUsual = word.has("EO", at: word.startIndex) || word.has("END", at: word.startIndex)
    let isOperand = signs.contains(anyOf: " ") && !isUsual
    return word.count > 1 && !isOperand && word.first?.isLetter == true && !word.contains { $0.isLowercase }
      ? Array(word) : nil
  }
}
