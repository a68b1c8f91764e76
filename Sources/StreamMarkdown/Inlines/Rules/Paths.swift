import MDBytes

extension InlineRule {
  /// Windows allows no longer path by default.
  private static let pathLimit = 260

  /// In a Windows path, a backslash escapes nothing.
  static let windowsPaths = InlineRule(name: .paths, triggers: "\\") { index, text, _ in
    if text[index - 1].isWhitespace || text[index - 1].isAny(of: "(\"'") { return share(at: index, in: &text) }
    guard let root = root(ofPathAt: index, in: text.bytes) else { return nil }
    // A model that doubles its backslashes has escaped them.
    guard root != index || !text.breaksOff(at: index + 1) else { return .undecided }
    let isShare = root == 0 || text[root - 1].isWhitespace || text[root - 1].isAny(of: "(\"'")
    // `A:\(x\)` is a label before a formula.
    let isPath = isShare || !text[root + 1].isAny(of: "\\([")
    return isPath ? Finding(.literal, index..<index + 1) : nil
  }

  /// A link's target may be a path with spaces or backslashes.
  static let spacedPaths = InlineRule(name: .paths, triggers: "]") { index, text, scanner in
    guard text[index + 1] == "(", scanner.stack.brackets.last?.isLikelyLink == true else { return nil }
    var depth = 0
    let end = text.skipping(from: index + 2, limit: pathLimit) { byte in
      depth += byte == "(" ? 1 : byte == ")" ? -1 : 0
      return depth >= 0 && !byte.isAny(of: "\"<>`\n")
    }
    let path = text.bytes.part(index + 2..<end)
    let hasDrive = path.has(":\\", at: 1)
    guard hasDrive || path.contains(anyOf: " "), path.first != .space, !path.contains(text: " '") else { return nil }
    let isRooted = hasDrive || path.prefix { $0 != .space }.contains(anyOf: "/")
    if text.awaitsMore(at: end) { return isRooted ? .undecided : nil }
    let suffix = path.suffix(6).droppingLast { $0.isAlphanumeric }
    let hasExtension = suffix.last == UInt8(ascii: ".") && suffix.endIndex < path.count && path.last?.isLetter == true
    let startsAsPath = isRooted && (hasDrive || path[0].isAny(of: "/.~"))
    guard text[end] == ")", hasExtension || startsAsPath else { return nil }
    return .closingBracket(Token(.replaced, index..<end + 1, hint: LinkTarget.spelling(of: path)))
  }

  /// The start of `\\server\share`.
  private static func share(at index: Int, in text: inout Lookahead) -> Finding? {
    guard text[index + 1] == "\\" else { return nil }
    let end = text.skipping(from: index + 2, limit: 64) { $0.isInServerName }
    if text.breaksOff(at: end) || (text[end] == "\\" && text.breaksOff(at: end + 1)) { return .undecided }
    return startsShare(at: index, in: text.bytes) ? Finding(.literal, index..<index + 2) : nil
  }

  private static func startsShare(at index: Int, in text: Bytes) -> Bool {
    let end = text.skipping(from: index + 2) { $0.isInServerName }
    return text.has("\\\\", at: index) && end > index + 2 && text.has("\\", at: end) && !text.has("\\", at: end + 1)
  }

  /// The first backslash of the path that this one is in: after a drive, a variable or dots, or before a server.
  private static func root(ofPathAt index: Int, in text: Bytes) -> Int? {
    var spaceCount = 0
    var braceCount = 0
    for position in (max(0, index - pathLimit)...index).reversed() {
      if text[position] == "\\" {
        if isRoot(at: position, in: text) { return position }
        spaceCount = 0
      }
      if text[position] == .space { spaceCount += 1 }
      // A path may hold an id in braces, where TeX has many.
      if text[position] == "{" { braceCount += 1 }
      // A folder's name has few spaces, and none beside a backslash.
      let endsPath =
        text[position] == .space
        && (text.has("\\", at: position + 1) || text[..<position].last?.isAny(of: "\\.,") == true)
      if max(spaceCount, braceCount) > 2 || endsPath || text[position].isAny(of: "\n`|*") { return nil }
    }
    return nil
  }

  private static func isRoot(at index: Int, in text: Bytes) -> Bool {
    let before = text[max(0, index - 32)..<index]
    let word = before[before.droppingLast { $0.isAlphanumeric || $0.isAny(of: ":%._~") }.endIndex...]
    guard let first = word.first, let last = word.last else {
      let startsWord = before.last.map { $0.isWhitespace || $0.isAny(of: "(\"'") } ?? true
      return startsWord && startsShare(at: index, in: text)
    }
    let isDrive = word.count == 2 && first.isLetter && last == ":"
    let isVariable = word.count > 3 && first == "%" && last == "%"
    let isKey = word.has("HK", at: word.startIndex) && !word.contains { $0.isLowercase }
    let isRelative = word.count <= 2 && word.allSatisfy { $0.isAny(of: ".~") }
    // `f:\mathbb{R}` is TeX.
    if isDrive { return !first.isLowercase || first.isAny(of: "cd") }
    let startsWord = before[..<word.startIndex].last?.isWhitespace != false
    return isVariable || isKey || (isRelative && startsWord)
  }
}

extension UInt8 {
  fileprivate var isInServerName: Bool { isAlphanumeric || isAny(of: ".-_$?") }
}
