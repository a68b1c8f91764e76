/// A stretch of code between two delimiters: a comment, a string, or code in another language.
final class Region: Sendable {
  /// Where the opener counts.
  enum Start {
    case anywhere
    /// After white space or at the start of the line.
    case afterSpace
    /// With nothing but white space before it.
    case lineStart
    case firstColumn
    /// Not after a word or a closing bracket, where `'` would be a prime or an apostrophe.
    case outsideWord
    /// Where a value is due and the closer follows in the line, as for a regular expression.
    case value
    /// Around one character or one escape.
    case character
    /// Before a letter or `/`.
    case tag
  }

  enum Extent {
    /// To the closer or the end of the line.
    case line
    case lines
    /// To the closer of this opener, past inner pairs.
    case nested
    /// The opener and the word after it.
    case word
  }

  let opener: [UInt8]
  /// Empty for a region that ends with its line or word.
  let closer: [UInt8]
  let kind: CodeToken.Kind?
  let start: Start
  let extent: Extent
  /// The byte after which the closer does not count.
  let escape: UInt8?
  /// What opens code of the outer language within a string. It ends at the bracket that matches its last byte.
  let interpolation: [UInt8]
  /// The language of the content.
  let inner: (@Sendable () -> Language)?
  /// How far from the first byte of one of its delimiters the lexer may look.
  let lookahead: Int

  init(
    _ kind: CodeToken.Kind?, _ opener: String, _ closer: String = "", at start: Start = .anywhere,
    _ extent: Extent = .line,
    escape: Unicode.Scalar? = nil, interpolation: String = "", inner: (@Sendable () -> Language)? = nil
  ) {
    self.kind = kind
    self.opener = Array(opener.utf8)
    self.closer = Array(closer.utf8)
    self.start = start
    self.extent = extent
    self.inner = inner
    self.escape = escape.map(UInt8.init(ascii:))
    self.interpolation = Array(interpolation.utf8)
    // A character takes up to four bytes, and an escape two.
    lookahead = max(self.opener.count + (start == .character ? 4 : 0), self.closer.count, self.interpolation.count)
  }

  static func comment(_ opener: String, at start: Start = .anywhere) -> Region { Region(.comment, opener, at: start) }

  static func comment(_ opener: String, _ closer: String, _ extent: Extent = .lines) -> Region {
    Region(.comment, opener, closer, extent)
  }

  static func string(
    _ opener: String, _ closer: String? = nil, at start: Start = .anywhere, over extent: Extent = .line,
    escape: Unicode.Scalar? = "\\", code: String = ""
  ) -> Region {
    Region(.string, opener, closer ?? opener, at: start, extent, escape: escape, interpolation: code)
  }

  static func word(_ kind: CodeToken.Kind?, _ opener: String, at start: Start = .anywhere) -> Region {
    Region(kind, opener, at: start, .word)
  }

  static func embedding(
    _ language: @autoclosure @escaping @Sendable () -> Language, _ opener: String, _ closer: String = "",
    at start: Start = .anywhere
  ) -> Region {
    Region(.keyword, opener, closer, at: start, closer.isEmpty ? .line : .lines, inner: language)
  }
}
