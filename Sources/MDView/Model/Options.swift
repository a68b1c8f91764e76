import MDChat
import MDRender
import StreamMarkdown

extension Presentation {
  /// How rows are made.
  public struct Options: Sendable {
    /// When a reply that is shown by itself ends in a row with its status. In a conversation it always does.
    @nonexhaustive
    public enum Status: Sendable {
      case always
      /// If it has failed, or was cut short.
      case trouble
      /// For a front that tells of that in its own way.
      case never
    }

    /// Nil leaves code uncoloured.
    public var highlighter: (any Highlighter)? = BuiltInHighlighter()
    /// What the text of a formula's run is. Its TeX is always there too.
    public var math = MathStyle.converted
    /// An address that this refuses is shown after its label, as text.
    public var addresses = AddressPolicy()
    /// Whether reasoning gets rows.
    public var showsReasoning = true
    /// How much of each tool call is shown.
    public var toolDetail = Reply.ToolDetail.line
    /// Picks the blocks that come as one ``Row/Content/block(_:)``, for a view of the host's own.
    ///
    /// It is not asked about items, table rows or cells. While such a block grows, an update costs its size.
    public var keepsWhole: (@Sendable (Block.Kind) -> Bool)?
    /// Whether a Mermaid fence is kept whole, and gets a ``Row/drawing`` once it is closed.
    public var drawsDiagrams = false
    /// When a reply by itself has a row for its status.
    public var status = Status.trouble
    /// Gives every fixed word, in rows, labels and announcements.
    public var translate: @Sendable (Phrase) -> String = { $0.english }

    /// The defaults.
    public init() {}
  }
}
