import MDRender

extension Presentation {
  /// What one update has done. A front applies one of the two lists, in order.
  public struct Changes: Sendable {
    /// For a list of rows. Apply them in order.
    public internal(set) var rowEdits: [RowEdit] = []
    /// For a text storage. Apply them in order.
    public internal(set) var textEdits: [TextEdit] = []
  }

  /// A change to ``rows``.
  public struct RowEdit: Sendable {
    /// What happens to the row.
    public enum Kind: Hashable, Sendable {
      case insert, update, remove
    }

    /// What happens to the row.
    public let kind: Kind
    /// Its place, once the earlier edits have been applied.
    public let index: Int
    /// The new row, or the one that is removed.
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
    /// What takes the place of the range.
    public let runs: [Run]
    /// The row whose paragraph it changes or removes.
    public let row: Row
    /// What the reader has not seen before, in the offsets after this edit, for fading in.
    public let newRange: Range<Int>

    /// That of the paragraph that the runs are in.
    public var format: Format { row.format }
  }
}
