/// The kind of markdown that a stream reads.
///
/// ```swift
/// var dialect = Dialect.chat
/// dialect.rules.remove(.math)
/// ```
public struct Dialect: Hashable, Sendable {
  /// Departures from cmark-gfm, each for something that models write.
  public struct Rules: OptionSet, Hashable, Sendable {
    /// One bit for each rule.
    public let rawValue: UInt32

    /// The rules of these bits.
    public init(rawValue: UInt32) {
      self.rawValue = rawValue
    }

    /// A single newline is a line break.
    public static let lineBreaks = Rules(rawValue: 1 << 0)
    /// `\(…\)`, `\[…\]`, `$$…$$`, `$…$` and `\begin{align}…` are formulas. `$5 and $10` is money.
    public static let math = Rules(rawValue: 1 << 1)
    /// `**注意：**这是` is bold, as are its Japanese and Korean kin.
    public static let cjkEmphasis = Rules(rawValue: 1 << 2)
    /// A bare URL ends at CJK punctuation and at the emphasis that encloses it.
    public static let addressEnds = Rules(rawValue: 1 << 3)
    /// Only `~~` strikes.
    public static let doubleTilde = Rules(rawValue: 1 << 4)
    /// `2*3*4`, `src/**/*.c` and `__init__` keep their characters.
    public static let literalMarkers = Rules(rawValue: 1 << 5)
    /// `<br>`, `<sub>`, `<sup>`, `<kbd>`, `<b>`, `<i>`, `<strong>` and `<em>` work. Any other tag is text.
    public static let tags = Rules(rawValue: 1 << 6)
    /// Under a numbered item, items indented by two spaces, and bullets directly below it, are its children.
    public static let listNesting = Rules(rawValue: 1 << 7)
    /// An item shows the number that it was given, unless the list says `1.` again and again.
    public static let itemNumbers = Rules(rawValue: 1 << 8)
    /// A table may follow an item's line, hold pipes in code and math, have rows of the wrong length or on
    /// several lines, and have prose right under it.
    public static let lenientTables = Rules(rawValue: 1 << 9)
    /// A fence labelled `markdown` or `md` may hold labelled fences of the same length.
    public static let nestedFences = Rules(rawValue: 1 << 10)
    /// A setext heading is one line that is no sentence, over three or more `-` or `=`.
    public static let strictSetext = Rules(rawValue: 1 << 11)
    /// `> [!NOTE]` and its four kin are alerts.
    public static let alerts = Rules(rawValue: 1 << 12)
    /// `[^x]` is a footnote mark at once, and its note stays where it is written.
    public static let footnotes = Rules(rawValue: 1 << 13)
    /// `[1][2]` is two citations, and link definitions stay visible.
    public static let citations = Rules(rawValue: 1 << 14)
    /// Only its own box checks a task. In cmark-gfm, an `[x]` anywhere in the line does.
    public static let taskBoxes = Rules(rawValue: 1 << 15)
    /// One of ``Dialect/thinkTags`` at the very start of a reply is reasoning, which `MDChat` splits off. So is the
    /// text before a closer with no opener.
    public static let thinkTags = Rules(rawValue: 1 << 16)
    /// JSON that starts the text, or has lines of its own, is a code block.
    public static let bareJSON = Rules(rawValue: 1 << 17)
    /// Source code outside a fence is a code block.
    public static let bareCode = Rules(rawValue: 1 << 18)
    /// YAML between two `---` at the very start is a code block.
    public static let frontMatter = Rules(rawValue: 1 << 19)
    /// A fence may share a line with prose, lack its item's indent, and stand in a Python string.
    public static let lenientFences = Rules(rawValue: 1 << 20)
    /// `- > 25` is no quote, bullets may be indented too far, and a nested `•` keeps its indent.
    public static let lenientLists = Rules(rawValue: 1 << 21)
    /// `**Step 1:**Do`, `** raised bed**` and `**A****B**` are bold.
    public static let lenientEmphasis = Rules(rawValue: 1 << 22)
    /// `C:\me\.ssh` keeps its backslashes, and a link may lead to a path with spaces.
    public static let paths = Rules(rawValue: 1 << 23)
    /// A provider's citation syntax, such as `【4:0†source】`, is a footnote mark.
    public static let citationMarks = Rules(rawValue: 1 << 24)
    /// `\boxed{42}`, other clear TeX with no delimiters, and a fence labelled `math` are formulas. It needs ``math``.
    public static let bareMath = Rules(rawValue: 1 << 25)
    /// `details`, lists in cells, anchors, wrappers with what they hold, and empty comments work. Nothing of them reaches HTML as written.
    public static let markup = Rules(rawValue: 1 << 26)
    /// The rows of ``Dialect/controlMarkup`` are no prose: calls, end tokens, citing tags and directives.
    public static let controlMarkup = Rules(rawValue: 1 << 27)
    /// `##` is a heading before a narrow or an ideographic space too.
    public static let lenientHeadings = Rules(rawValue: 1 << 28)
    /// All the HTML that a README holds is read, with its tables, lists and comments. It needs ``markup`` and ``tags``,
    /// and is no part of ``Dialect/chat``, since an answer may be about HTML.
    public static let documentMarkup = Rules(rawValue: 1 << 29)
  }

  /// A host may switch them one by one.
  public var rules: Rules
  /// The tags that set a model's reasoning apart. A host may add its own.
  public var thinkTags = ThinkTag.builtIn
  /// What models write for their hosts. A host may add rows of its own.
  public var controlMarkup = ControlMarkup.builtIn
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
