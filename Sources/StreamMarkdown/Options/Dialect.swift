/// The kind of markdown that a stream reads.
///
/// ```swift
/// var dialect = Dialect.chat
/// dialect.rules.remove(.math)
/// ```
public struct Dialect: Hashable, Sendable {
  /// Departures from cmark-gfm, each for something that models write. None looks inside code or math.
  public struct Rules: OptionSet, Hashable, Sendable {
    public let rawValue: UInt32

    public init(rawValue: UInt32) {
      self.rawValue = rawValue
    }

    /// A single newline is a line break.
    public static let lineBreaks = Rules(rawValue: 1 << 0)
    /// `\(…\)`, `\[…\]`, `$$…$$` and `$…$` are formulas. `$5 and $10` is money.
    public static let math = Rules(rawValue: 1 << 1)
    /// `**注意：**这是` is bold, as are its Japanese and Korean kin.
    public static let cjkEmphasis = Rules(rawValue: 1 << 2)
    /// A bare URL ends at CJK punctuation and at the emphasis that encloses it.
    public static let addressEnds = Rules(rawValue: 1 << 3)
    /// Only `~~` strikes.
    public static let doubleTilde = Rules(rawValue: 1 << 4)
    /// `2*3*4`, `src/**/*.c` and `__init__` keep their characters.
    public static let literalMarkers = Rules(rawValue: 1 << 5)
    /// `<br>`, `<sub>`, `<sup>`, `<kbd>`, `<b>` and `<i>` work. Any other tag is text.
    public static let tags = Rules(rawValue: 1 << 6)
    /// Under a numbered item, items indented by two spaces, and bullets directly below it, are its children.
    public static let listNesting = Rules(rawValue: 1 << 7)
    /// An item shows its written number if that exceeds the last one shown.
    public static let itemNumbers = Rules(rawValue: 1 << 8)
    /// A table may follow an item's line, hold pipes in code and math, and have rows of the wrong length.
    public static let lenientTables = Rules(rawValue: 1 << 9)
    /// A fence labelled `markdown` or `md` may hold labelled fences of the same length.
    public static let nestedFences = Rules(rawValue: 1 << 10)
    /// A setext heading is one line of text over three or more `-` or `=`.
    public static let strictSetext = Rules(rawValue: 1 << 11)
    /// `> [!NOTE]` and its four kin are alerts.
    public static let alerts = Rules(rawValue: 1 << 12)
    /// `[^x]` is a footnote mark at once, and its note stays where it is written.
    public static let footnotes = Rules(rawValue: 1 << 13)
    /// `[1][2]` is two citations, and link definitions stay visible.
    public static let citations = Rules(rawValue: 1 << 14)
    /// Only its own box checks a task. In cmark-gfm, an `[x]` anywhere in the line does.
    public static let taskBoxes = Rules(rawValue: 1 << 15)
    /// `<think>…</think>` at the very start of a reply is reasoning. `MDChat` applies this one.
    public static let thinkTags = Rules(rawValue: 1 << 16)
  }

  /// A host may switch them one by one.
  public var rules: Rules
  /// The host's own inlines. They are tried in this order, and before any other syntax.
  public var spans: [Span] = []
  package var hasGitHubExtensions: Bool

  /// CommonMark, exactly as cmark-gfm reads it with no extension.
  public static let commonmark = Dialect(rules: [], hasGitHubExtensions: false)

  /// CommonMark with tables, strike-through, autolinks and task lists, exactly as cmark-gfm reads them.
  public static let gfm = Dialect(rules: [], hasGitHubExtensions: true)

  /// What a single newline within a paragraph is.
  var softBreak: Inline { rules.contains(.lineBreaks) ? .lineBreak : .softBreak }

  /// Whether a rule may put a mark in the text that cmark gets.
  var usesMarks: Bool { !rules.isEmpty || !spans.isEmpty }
}
