import MDBytes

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
    if let plain = Language.named(language[...]) { return Lexer(plain) }
    // A label may go on with a file name or options: `js:app.js`, `{r}`, `rust,ignore`.
    let label = language.lowercased()
    let name = label.drop { "{.".contains($0) }.prefix { !":,{}".contains($0) }
    // Or it is a path, perhaps among line numbers: `src/a.py`, `12:15:src/a.py`, `ci/Dockerfile`.
    let file = label.split { "/\\:".contains($0) }.last { !$0.allSatisfy { $0.isNumber || $0 == "-" } } ?? ""
    let found = Language.named(name) ?? Language.named(file) ?? file.split(separator: ".").last.flatMap(Language.named)
    return found.map(Lexer.init)
  }
}

#if !hasFeature(Embedded)
  extension BuiltInHighlighter: Highlighter {
    /// Takes a name, an alias or a file's path.
    public func lexer(for language: String) -> (any LineLexer)? { tableLexer(for: language) }
  }
#endif
