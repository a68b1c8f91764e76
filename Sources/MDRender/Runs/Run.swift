import MDBytes
import StreamMarkdown

/// A piece of text with one meaning throughout. What it looks like is up to the theme or the host.
public struct Run: Hashable, Sendable {
  /// The spans and blocks that a run lies in.
  public struct Style: OptionSet, Hashable, Sendable {
    /// One bit for each style.
    public let rawValue: UInt32

    /// The styles of these bits.
    public init(rawValue: UInt32) {
      self.rawValue = rawValue
    }

    /// `*text*`.
    public static let emphasis = Style(rawValue: 1 << 0)
    /// `**text**`.
    public static let strong = Style(rawValue: 1 << 1)
    /// `~~text~~`.
    public static let strikethrough = Style(rawValue: 1 << 2)
    /// A code span.
    public static let code = Style(rawValue: 1 << 3)
    /// The description of an image.
    public static let image = Style(rawValue: 1 << 4)
    /// An HTML tag, to be shown as text.
    public static let markup = Style(rawValue: 1 << 5)
    /// A formula.
    public static let math = Style(rawValue: 1 << 6)
    /// `<sub>`.
    public static let `subscript` = Style(rawValue: 1 << 7)
    /// `<sup>`.
    public static let superscript = Style(rawValue: 1 << 8)
    /// `<kbd>`.
    public static let keyboard = Style(rawValue: 1 << 9)
    /// The label of a footnote, where it is cited or where its note starts.
    public static let footnote = Style(rawValue: 1 << 10)
    /// Text in a code block.
    public static let codeBlock = Style(rawValue: 1 << 11)
    /// A bullet, number, check box or rule, which is not part of the text.
    public static let marker = Style(rawValue: 1 << 12)
    /// Text in a quote.
    public static let quote = Style(rawValue: 1 << 13)
    /// With ``math``: a formula that is set on lines of its own.
    public static let display = Style(rawValue: 1 << 14)
    /// With ``footnote``: the label at the start of the note.
    public static let note = Style(rawValue: 1 << 15)
    /// A `[1]` that links to its source.
    public static let citation = Style(rawValue: 1 << 16)
    /// A hit of a search.
    public static let match = Style(rawValue: 1 << 17)
    /// With ``match``: the hit that the reader is at.
    public static let currentMatch = Style(rawValue: 1 << 18)
  }

  /// What few runs have. It is kept out of line, so that a run is cheap to copy.
  private struct Details: Hashable {
    var link: String?
    var title: String?
    var imageAddress: String?
    var tex: String?
    var custom: Inline.Custom?
    var headingLevel: Int?
  }

  /// What to show.
  public var text: String
  /// How to show it.
  public var style: Style
  /// cmark has no more columns than this holds.
  private var shortColumn: UInt16?
  /// Set in highlighted code.
  public var token: CodeToken.Kind?
  /// Nil rather than empty.
  private var details: Boxed<Details>?

  /// A run of a host's own.
  public init(_ text: String, style: Style = [], link: String? = nil) {
    self.text = text
    self.style = style
    if let link { details = Boxed(wrappedValue: Details(link: link)) }
  }

  /// The column of its cell, from 0, in a table row of `MDView`.
  public var column: Int? {
    get { shortColumn.map { Int($0) } }
    set { shortColumn = newValue.map { UInt16(clamping: $0) } }
  }

  /// Set within a heading.
  public var headingLevel: Int? {
    get { details?.wrappedValue.headingLevel }
    set { if newValue != nil || details != nil { changeDetails { $0.headingLevel = newValue } } }
  }

  /// The address, if the policy allows it.
  public var link: String? {
    get { details?.wrappedValue.link }
    set { if newValue != nil || details != nil { changeDetails { $0.link = newValue } } }
  }

  /// The title of the link or image.
  public var title: String? {
    get { details?.wrappedValue.title }
    set { if newValue != nil || details != nil { changeDetails { $0.title = newValue } } }
  }

  /// The address of the image that this describes, if the policy lets it load.
  public var imageAddress: String? {
    get { details?.wrappedValue.imageAddress }
    set { if newValue != nil || details != nil { changeDetails { $0.imageAddress = newValue } } }
  }

  /// The source of a formula, for a host that sets math itself.
  public var tex: String? {
    get { details?.wrappedValue.tex }
    set { if newValue != nil || details != nil { changeDetails { $0.tex = newValue } } }
  }

  /// The host's own span, whose source the text is.
  public var custom: Inline.Custom? {
    get { details?.wrappedValue.custom }
    set { if newValue != nil || details != nil { changeDetails { $0.custom = newValue } } }
  }

  /// False if it has nothing but its text, style, token and column.
  package var hasDetails: Bool { details != nil }

  /// Whether all but their text is the same.
  package func hasAttributes(of other: Run) -> Bool {
    guard style == other.style, token == other.token, shortColumn == other.shortColumn else { return false }
    return details == other.details
  }

  private mutating func changeDetails(_ change: (inout Details) -> Void) {
    var changed = details?.wrappedValue ?? Details()
    change(&changed)
    details = changed == Details() ? nil : Boxed(wrappedValue: changed)
  }
}
