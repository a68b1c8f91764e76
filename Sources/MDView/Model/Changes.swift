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
    public fileprivate(set) var index: Int
    /// The new row, or the one that is removed.
    public fileprivate(set) var row: Row
    /// What the reader has not seen before, in UTF-16 offsets of the row's text, for fading in.
    public fileprivate(set) var newRange: Range<Int>
    /// Whether it brings what the reader could have seen before, such as an older page. It then has no new range.
    public fileprivate(set) var isHistory = false
    /// The version before, of a row that is replaced as a whole.
    var previous: Row?
  }

  /// A change to one text storage, within one paragraph.
  ///
  /// The storage has a paragraph for each row: its marker and a tab, its runs, and a newline. A code header or a status
  /// with neither a marker nor runs has none.
  public struct TextEdit: Sendable {
    /// What to replace, in UTF-16 offsets.
    public fileprivate(set) var range: Range<Int>
    /// What takes the place of the range.
    public fileprivate(set) var runs: [Run]
    /// The row whose paragraph it changes or removes.
    public fileprivate(set) var row: Row
    /// What the reader has not seen before, in the offsets after this edit, for fading in.
    public fileprivate(set) var newRange: Range<Int>

    /// That of the paragraph that the runs are in.
    public var format: Format { row.format }
  }
}

extension Presentation.Changes {
  /// Adds those of one message, which count from its own start.
  mutating func add(_ own: Self, after before: Extent, isHistory: Bool, highlights: Highlights) {
    for var edit in own.rowEdits {
      edit.index += before.rowCount
      edit.row = highlights.applied(to: edit.row)
      edit.isHistory = isHistory
      if isHistory { edit.newRange = 0..<0 }
      rowEdits.append(edit)
    }
    for var edit in own.textEdits {
      edit.range = edit.range.shifted(by: before.length)
      edit.newRange = edit.newRange.prefix(isHistory ? 0 : .max).shifted(by: before.length)
      if !highlights.isEmpty {
        edit.runs = highlights.applied(to: edit.runs, startingAt: edit.offsetInRow, inRow: edit.row.id)
      }
      textEdits.append(edit)
    }
  }
}

extension Presentation.TextEdit {
  /// Of its first run in the row's text. The runs end with that text, or with the newline after it.
  fileprivate var offsetInRow: Int {
    let length = runs.reduce(0) { $0 + $1.text.utf16Count }
    return length == row.paragraphLength ? -row.markerLength : row.body.length - length
  }
}

extension Range<Int> {
  func shifted(by distance: Int) -> Range<Int> { lowerBound + distance..<upperBound + distance }
}
