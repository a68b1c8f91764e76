import MDBytes
import StreamMarkdown

/// Cuts the lines of one code block into pieces by token. Every byte is in one piece, whatever a host's lexer says.
package struct CodeRuns: Sendable {
  // Embedded Swift has no existentials of values, so a host cannot bring a highlighter there.
  #if hasFeature(Embedded)
    private var lexer: Lexer?

    package init(_ code: Block.Code, highlighter: BuiltInHighlighter?) {
      lexer = code.language.flatMap { highlighter?.tableLexer(for: $0) }
    }
  #else
    private var lexer: (any LineLexer)?

    package init(_ code: Block.Code, highlighter: (any Highlighter)?) {
      lexer = code.language.flatMap { highlighter?.lexer(for: $0) }
    }
  #endif

  @inline(__always) package mutating func forEachPiece(
    of line: String, _ body: (Bytes, CodeToken.Kind?) -> Void
  ) {
    // Only the start of a very long line is read, since it is read again on each frame while it grows.
    let isLong = line.utf8.count > CodeLine.wholeSize
    let tokens = lexer?.tokens(
      in: isLong ? line.withBytes { String(bytes: $0[..<CodeLine.wholeSize].wholeCharacters) } : line)
    line.withBytes { bytes in
      var start = 0
      func splitsCharacter(_ index: Int) -> Bool { index < bytes.count && bytes[index].isContinuation }
      for token in tokens ?? [] {
        let range = token.range
        guard range.lowerBound >= start, range.upperBound <= bytes.count, !range.isEmpty,
          !splitsCharacter(range.lowerBound), !splitsCharacter(range.upperBound)
        else { continue }
        if start < range.lowerBound { body(bytes.part(start..<range.lowerBound), nil) }
        body(bytes.part(range), token.kind)
        start = range.upperBound
      }
      if start < bytes.count { body(bytes.part(start...), nil) }
    }
  }
}
