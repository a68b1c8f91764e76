import MDBytes
import MDRender

extension Presentation {
  /// A place at which some words stand. Its indices and offsets hold until the next update.
  public struct Hit: Hashable, Sendable {
    /// The id of its row.
    public let row: Row.ID
    /// Where that row stands among the ``Presentation/rows``, to scroll to.
    public let rowIndex: Int
    /// In UTF-16 offsets of the row's text.
    public let range: Range<Int>
    /// The same in the text storage.
    public let textRange: Range<Int>

    /// The id of its reply or prompt.
    public var message: String { row.message }
  }

  /// Each place at which the shown text has these words, in order. Case does not count, nor does the kind of a space.
  ///
  /// - Complexity: O(the length of all the text).
  public func find(_ words: String) -> [Hit] {
    let wanted = words.map(\.folded)
    guard !wanted.isEmpty else { return [] }
    var hits: [Hit] = []
    var before = Extent.zero
    for message in messages {
      for (index, row) in zip(0..., message.store.rows) where row.content.role != .status {
        let start = before.length + message.store.textOffset(ofRow: index) + row.markerLength
        hits += row.text.ranges(ofFolded: wanted).map {
          Hit(row: row.id, rowIndex: before.rowCount + index, range: $0, textRange: $0.shifted(by: start))
        }
      }
      before += message.weight
    }
    return hits
  }

  /// Gives the runs of these hits the style `match`, and takes it from all others. Pass none to end a search.
  ///
  /// The hit at the index `current` also gets `currentMatch`.
  ///
  /// - Returns: The edits for the rows whose look has changed.
  @discardableResult
  public mutating func highlight(_ hits: [Hit], current: Int? = nil) -> Changes {
    let old = exchange(&highlights, with: Highlights(hits, current: current))
    let changed = highlights.rows(differingFrom: old)
    let changedMessages = Set(changed.map(\.message))
    var changes = Changes()
    var before = Extent.zero
    for message in messages {
      defer { before += message.weight }
      guard changedMessages.contains(message.id) else { continue }
      for (index, plain) in zip(0..., message.store.rows) where changed.contains(plain.id) {
        let row = highlights.applied(to: plain)
        let start = before.length + message.store.textOffset(ofRow: index) + row.markerLength
        changes.rowEdits.append(
          RowEdit(kind: .update, index: before.rowCount + index, row: row, newRange: 0..<0, isHistory: true))
        changes.textEdits.append(
          TextEdit(range: start..<start + row.body.length, runs: Array(row.runs), row: row, newRange: start..<start))
      }
    }
    return changes
  }
}

extension Character {
  /// Strings compare as equal however their accents are encoded.
  fileprivate var folded: String { isWhitespace ? " " : lowercased() }
}

extension String {
  /// In UTF-16 offsets. They do not overlap.
  fileprivate func ranges(ofFolded wanted: [String]) -> [Range<Int>] {
    let folded = map(\.folded)
    var starts: [Int] = []
    var index = 0
    while index + wanted.count <= folded.count {
      let isMatch = folded[index] == wanted[0] && folded[index...].starts(with: wanted)
      if isMatch { starts.append(index) }
      index += isMatch ? wanted.count : 1
    }
    guard !starts.isEmpty else { return [] }
    let offsets = reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.utf16.count) }
    return starts.map { offsets[$0]..<offsets[$0 + wanted.count] }
  }
}
