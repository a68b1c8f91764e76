import MDBytes
import StreamMarkdown

/// Cuts the lines of one code block into pieces by token. Every byte is in one piece, whatever a host's lexer says.
///
/// It takes whole lines, and then at most one open line, which grows.
package struct CodeRuns: Sendable {
  /// The open line so far.
  package private(set) var openLine = ByteBuffer()
  private var openTokens: [CodeToken] = []
  private var lexer: Lexer?

  // Embedded Swift has no existentials of values, so a host cannot bring a highlighter there.
  #if hasFeature(Embedded)
    package init(_ code: Block.Code, highlighter: BuiltInHighlighter?) {
      lexer = code.language.flatMap { highlighter?.tableLexer(for: $0) }
    }

    private mutating func hostTokens(in line: Bytes, isOpen: Bool) -> [CodeToken] { [] }
  #else
    private var hostLexer: Boxed<any LineLexer>?

    package init(_ code: Block.Code, highlighter: (any Highlighter)?) {
      guard let found = code.language.flatMap({ highlighter?.lexer(for: $0) }) else { return }
      lexer = found as? Lexer
      if lexer == nil { hostLexer = Boxed(wrappedValue: found) }
    }

    /// A host's lexer cannot resume, so a copy of it reads an open line from its start.
    private mutating func hostTokens(in line: Bytes, isOpen: Bool) -> [CodeToken] {
      guard var reader = hostLexer.take() else { return [] }
      if isOpen { hostLexer = reader }
      let tokens = reader.wrappedValue.tokens(in: String(bytes: line))
      if !isOpen { hostLexer = reader }
      func splitsCharacter(_ index: Int) -> Bool { index < line.count && line[index].isContinuation }
      var start = 0
      return tokens.filter { token in
        let range = token.range
        guard range.lowerBound >= start, range.upperBound <= line.count, !range.isEmpty else { return false }
        guard !splitsCharacter(range.lowerBound), !splitsCharacter(range.upperBound) else { return false }
        start = range.upperBound
        return true
      }
    }
  #endif

  /// The pieces of the open line that have to be written.
  package struct Pieces {
    /// Whether they replace the whole line, since an earlier token has changed. Otherwise they follow its old end.
    package var startsAnew: Bool { start == 0 }

    fileprivate let line: ByteBuffer
    fileprivate let tokens: [CodeToken]
    fileprivate let start: Int

    @inline(__always) package func forEachPiece(_ body: (Bytes, CodeToken?) -> Void) {
      line.withBytes { CodeRuns.forEachPiece(of: $0, from: start, tokens: tokens, body) }
    }
  }

  @inline(__always) package mutating func forEachPiece(of line: String, _ body: (Bytes, CodeToken?) -> Void) {
    line.withBytes { Self.forEachPiece(of: $0, from: 0, tokens: tokens(in: $0), body) }
  }

  package mutating func extendOpenLine(by text: Bytes) -> Pieces {
    let oldCount = openLine.count
    openLine.append(text)
    let stands = oldCount > CodeLine.wholeSize || readOpenLine(after: oldCount)
    return Pieces(line: openLine, tokens: openTokens, start: stands ? oldCount : 0)
  }

  /// Returns whether the tokens of its first `oldCount` bytes are as they were.
  private mutating func readOpenLine(after oldCount: Int) -> Bool {
    let line = openLine
    let keptCount = line.withBytes { lexer?.read(Self.highlightedPart(of: $0), isOpen: true) } ?? 0
    let tokens = lexer?.tokens ?? line.withBytes { hostTokens(in: Self.highlightedPart(of: $0), isOpen: true) }
    let stand = tokensStand(in: tokens, from: keptCount, upTo: oldCount)
    while openTokens.count > keptCount { openTokens.removeLast() }
    for index in keptCount..<tokens.count { openTokens.append(tokens[index]) }
    return stand
  }

  private mutating func tokens(in line: Bytes) -> [CodeToken] {
    _ = lexer?.read(Self.highlightedPart(of: line), isOpen: false)
    return lexer?.tokens ?? hostTokens(in: Self.highlightedPart(of: line), isOpen: false)
  }

  /// Whether the new tokens say the same as the old ones about the bytes before `end`.
  @inline(__always) private func tokensStand(in new: [CodeToken], from first: Int, upTo end: Int) -> Bool {
    guard new.count >= openTokens.count else { return false }
    for index in first..<openTokens.count {
      let token = new[index]
      guard openTokens[index] == CodeToken(token.kind, range: token.range.clamped(to: 0..<end)) else { return false }
    }
    return new.count == openTokens.count || new[openTokens.count].range.lowerBound >= end
  }

  /// Only the start of a very long line is read, since each changed token writes the line anew.
  private static func highlightedPart(of line: Bytes) -> Bytes {
    line.count > CodeLine.wholeSize ? Bytes(rebasing: line[..<CodeLine.wholeSize].wholeCharacters) : line
  }

  @inline(__always) fileprivate static func forEachPiece(
    of line: Bytes, from first: Int, tokens: [CodeToken], _ body: (Bytes, CodeToken?) -> Void
  ) {
    var start = first
    var index = first == 0 ? 0 : tokens.partitionPoint { $0.range.upperBound <= first }
    while start < line.count {
      let next = index < tokens.count ? tokens[index] : nil
      let token = next?.range.contains(start) == true ? next : nil
      let end = token?.range.upperBound ?? next?.range.lowerBound ?? line.count
      body(line.part(start..<end), token)
      if token != nil { index += 1 }
      start = end
    }
  }
}
