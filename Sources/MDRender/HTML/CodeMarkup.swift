import MDBytes
import StreamMarkdown

/// Writes the lines of one code block, with a `span` for each token.
struct CodeMarkup: Sendable {
  private var runs: CodeRuns
  /// Where the open line starts in the markup.
  private var lineStart: Int?
  /// Where the token starts whose `span` is open, within its line.
  private var tokenStart: Int?

  init(_ code: Block.Code, options: HTMLOptions) {
    runs = CodeRuns(code, highlighter: options.highlighter)
  }

  /// What ends the line in hand.
  var lineEnd: StaticString { tokenStart == nil ? "\n" : "</span>\n" }

  mutating func write(_ line: String, to markup: inout Markup) {
    var tokenStart: Int?
    runs.forEachPiece(of: line) { Self.write($0, in: $1, after: &tokenStart, to: &markup) }
    markup.add(tokenStart == nil ? "\n" : "</span>\n")
  }

  mutating func write(openLine text: Bytes, to markup: inout Markup) {
    let pieces = runs.extendOpenLine(by: text)
    if pieces.startsAnew {
      markup.rewind(to: lineStart ?? markup.end)
      lineStart = markup.end
      tokenStart = nil
    }
    pieces.forEachPiece { Self.write($0, in: $1, after: &tokenStart, to: &markup) }
  }

  private static func write(_ text: Bytes, in token: CodeToken?, after tokenStart: inout Int?, to markup: inout Markup)
  {
    if token?.range.lowerBound != tokenStart {
      if tokenStart != nil { markup.add("</span>") }
      if let token {
        markup.add("<span class=\"tok-")
        markup.add(trusted: token.kind.rawValue)
        markup.add("\">")
      }
      tokenStart = token?.range.lowerBound
    }
    markup.add(text: text, in: .code)
  }
}
