import MDBytes
import StreamMarkdown

/// A stretch of a line of code that has one meaning.
public struct CodeToken: Hashable, Sendable {
  /// In HTML, a token has the class `tok-` and the name of its kind.
  @nonexhaustive
  public enum Kind: String, CaseIterable, Hashable, Sendable {
    case keyword, string, comment, number, type, function, property, inserted, deleted
  }

  /// In UTF-8 offsets from the start of the line.
  public var range: Range<Int>
  /// What the stretch is.
  public var kind: Kind

  /// Takes each value as it is.
  public init(_ kind: Kind, range: Range<Int>) {
    self.kind = kind
    self.range = range
  }
}

/// Reads one code block, a line at a time.
///
/// It must be a value: an unfinished line is given to a copy, which is then thrown away.
public protocol LineLexer: Sendable {
  /// The line's tokens, in order. One that overlaps another or splits a character is ignored.
  mutating func tokens(in line: String) -> [CodeToken]
}

/// Colours code. A host can put its own in place of ``BuiltInHighlighter``.
public protocol Highlighter: Sendable {
  /// Nil if the language is not known. The name is as the model wrote it.
  func lexer(for language: String) -> (any LineLexer)?
}

/// A table-driven highlighter for some fifty languages.
public struct BuiltInHighlighter: Sendable {
  /// It has nothing to configure.
  public init() {}

  func tableLexer(for language: String) -> Lexer? {
    Language.named(LanguageName.usual(inLabel: language)).map(Lexer.init)
  }
}

#if !hasFeature(Embedded)
  extension BuiltInHighlighter: Highlighter {
    /// Takes a name, an alias or a file's path.
    public func lexer(for language: String) -> (any LineLexer)? { tableLexer(for: language) }
  }
#endif
