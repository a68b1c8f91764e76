import MDRender

extension Presentation {
  /// What one update has done. A front applies one of the two lists, in order.
  public struct Changes: Sendable {
    public internal(set) var rowEdits: [RowEdit] = []
    public internal(set) var textEdits: [TextEdit] = []
  }

  /// A change to ``rows``.
  public struct RowEdit: Sendable {
    public enum Kind: Hashable, Sendable {
      case insert, update, remove
    }

    public let kind: Kind
    public let index: Int
    public let row: Row
    /// What the reader has not seen before, in UTF-16 offsets of the row's text, for fading in.
    public let newRange: Range<Int>
  }

  /// A change to one text storage, within one paragraph.
  ///
  /// The storage has a paragraph for each row: its marker and a tab, its runs, and a newline. A code header or a status
  /// with neither a marker nor runs has none.
  public struct TextEdit: Sendable {
    /// What to replace, in UTF-16 offsets.
    public let range: Range<Int>
    public let runs: [Run]
    /// The row whose paragraph it changes or removes.
    public let row: Row
    /// What the reader has not seen before, in the offsets after this edit, for fading in.
    public let newRange: Range<Int>

    /// That of the paragraph that the runs are in.
    public var format: Format { row.format }
  }
}
