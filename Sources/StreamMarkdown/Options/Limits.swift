/// Bounds that keep a looping model from costing more than its length. Markdown past one shows as it was written.
///
/// They depend on the bytes alone, never on how those were cut. Raising one lets time, memory or stack grow with it.
public struct Limits: Hashable, Sendable {
  /// Names a limit that a text has gone past.
  @nonexhaustive
  public enum Kind: Hashable, Sendable, CaseIterable, CustomStringConvertible {
    case containerDepth, spanDepth, tableColumns, tablePadding, failedTables, blankLines, openSpanSize, openMarkers
    case wordLength, costlyPatterns, definitionExpansion, revisedSize

    /// What went past the limit, in a few words.
    public var description: String {
      switch self {
      case .containerDepth: "depth of lists and quotes"
      case .spanDepth: "depth of emphasis"
      case .tableColumns: "table columns"
      case .tablePadding: "missing table cells"
      case .failedTables: "delimiter rows in a paragraph"
      case .blankLines: "blank lines in a row"
      case .openSpanSize: "length of an open span"
      case .openMarkers: "open markers"
      case .wordLength: "length of a word"
      case .revisedSize: "length of a paragraph before a link definition"
      case .costlyPatterns: "addresses, images and declarations in one place"
      case .definitionExpansion: "uses of a long link definition"
      }
    }
  }

  /// Quotes and list items within each other.
  public var containerDepth = 32
  /// Emphasis and links within each other. Deeper ones keep their words and lose their styles.
  public var spanDepth = 32
  /// A wider table is a paragraph.
  public var tableColumns = 128
  /// The cells that a table's short rows may lack, beyond one for each byte of the rows.
  public var tablePadding = 1024
  /// The lines of one paragraph that look like a delimiter row and make no table.
  public var failedTables = 8
  /// Blank lines in a row, outside a fence. The rest are passed over.
  public var blankLines = 100
  /// The bytes for which a marker may wait for its partner.
  public var openSpanSize = 16 << 10
  /// The markers that may wait for a partner in a long paragraph.
  public var openMarkers = 128
  /// The bytes of a word full of markers. An address may be longer.
  public var wordLength = 1000
  /// In one stretch, the count of `@`, `<?` and `<!`, plus four for each `www.`, `![` and further `@` in a word.
  public var costlyPatterns = 512
  /// The bytes that all the uses of one long link definition may add.
  public var definitionExpansion = 4 << 20
  /// The bytes of a paragraph that a late definition still revises.
  public var revisedSize = 64 << 10

  /// The defaults.
  public init() {}
}
