import MDBytes
import StreamMarkdown

/// The rows of one message, and their places in its text. Every change to them is noted as edits.
struct RowStore: Sendable {
  /// The memory of a larger update is not kept.
  private static let keptEditCount = 8

  private(set) var rows = SharedList<Row>()
  /// Where the paragraph of each row ends.
  private var ends: [Int] = []
  var changes = Presentation.Changes()

  /// Forgets the edits of the last update. Their memory serves again if the host has let go of them.
  mutating func startUpdate() {
    changes.rowEdits.empty()
    changes.textEdits.empty()
  }

  /// The edits since ``startUpdate()``.
  mutating func finishUpdate() -> Presentation.Changes {
    guard changes.rowEdits.count > Self.keptEditCount else { return changes }
    return takeChanges()
  }

  mutating func takeChanges() -> Presentation.Changes { exchange(&changes, with: Presentation.Changes()) }

  /// Lets a row's text grow in place, and notes what it has gained without comparing anything.
  ///
  /// - Parameter grow: Returns the row, with more text at its end. It must have had the same text. If it has had to
  ///   write that text anew, it also returns the row as it was.
  @inline(__always) mutating func lengthen(rowAt index: Int, _ grow: () -> (row: Row?, rewritten: Row?)) {
    let (end, wasRightToLeft) = rows.with(index) { ($0.body.end, $0.isRightToLeft) }
    rows.change(at: index) { $0.clearBody() }
    let grown = grow()
    guard var row = grown.row else { preconditionFailure("Text cannot end a row") }
    row.state = .growing
    rows.change(at: index) { $0 = grown.rewritten ?? row }
    guard grown.rewritten == nil else { return replace(index..<index + 1, with: [row]) }
    let addedLength = row.body.length - end.length
    let place = textOffset(ofRow: index)..<ends[index]
    changes.rowEdits.append(.init(kind: .update, index: index, row: row, newRange: end.length..<row.body.length))
    if row.isRightToLeft == wasRightToLeft {
      changes.textEdits.append(row.edit(adding: row.runs.added(after: end), ofLength: addedLength, at: place))
    } else if let edit = row.edit(replacing: nil, at: place) {
      changes.textEdits.append(edit)
    }
    for later in index..<ends.count { ends[later] += addedLength }
  }

  /// Where the paragraph of a row starts. `index` may be the end.
  func textOffset(ofRow index: Int) -> Int { index == 0 ? 0 : ends[index - 1] }

  /// The row whose paragraph holds an offset, or the end.
  func row(at offset: Int) -> Int { ends.partitionPoint { $0 <= offset } }

  /// - Complexity: O(what differs), plus the rows after them if their number or length changes.
  mutating func replace(_ range: Range<Int>, with new: [Row]) {
    var offset = textOffset(ofRow: range.lowerBound)
    let oldEnd = textOffset(ofRow: range.upperBound)
    let pairCount = min(range.count, new.count)
    for position in 0..<pairCount {
      let index = range.lowerBound + position
      offset = note(new[position], replacing: rows[index], at: index, offset: offset)
      rows.change(at: index) { $0 = new[position] }
      ends[index] = offset
    }
    if range.count != new.count {
      offset = resize(range.dropFirst(pairCount), to: new[pairCount...], offset: offset)
    }
    guard offset != oldEnd else { return }
    for index in range.lowerBound + new.count..<ends.count { ends[index] += offset - oldEnd }
  }

  /// Lets go of rows that will not change. One row stands for each stretch of them, and the text stays as it is.
  ///
  /// - Returns: How many fewer rows there are.
  mutating func release(_ range: Range<Int>, keeping isKept: (Row) -> Bool = { _ in false }) -> Int {
    var later = (range.lowerBound..<rows.endIndex).map { _ in (row: rows.removeLast(), end: ends.removeLast()) }
    let oldCount = rows.endIndex + later.count
    while let (row, end) = later.popLast() {
      let index = oldCount - later.count - 1
      if range.contains(index), !isKept(row) {
        if range.contains(index + 1), let next = later.last, !isKept(next.row) { continue }
        let length = end - textOffset(ofRow: rows.endIndex)
        let head = Row.Head(
          id: row.id, content: .paragraph, sourceOffset: row.head.sourceOffset, releasedLength: length)
        rows.append(open: Row(head))
      } else {
        rows.append(open: row)
      }
      ends.append(end)
    }
    return oldCount - rows.endIndex
  }

  /// Removes some rows, or inserts some. Returns where those end.
  private mutating func resize(_ removed: Range<Int>, to inserted: ArraySlice<Row>, offset start: Int) -> Int {
    let later =
      removed.upperBound == rows.endIndex ? [] : (removed.upperBound..<rows.endIndex).map { _ in rows.removeLast() }
    for index in removed { noteRemoval(of: rows[index], at: removed.lowerBound, offset: start) }
    for _ in removed { _ = rows.removeLast() }
    var offset = start
    var insertedEnds: [Int] = []
    for row in inserted {
      offset = note(row, replacing: nil, at: rows.endIndex, offset: offset)
      rows.append(open: row)
      insertedEnds.append(offset)
    }
    ends.replaceSubrange(removed, with: insertedEnds)
    for row in later.reversed() { rows.append(open: row) }
    return offset
  }

  /// Returns where the new row's paragraph ends.
  private mutating func note(_ row: Row, replacing old: Row?, at index: Int, offset: Int) -> Int {
    let oldLength = old?.paragraphLength ?? 0
    let edit = row.edit(replacing: old, at: offset..<offset + oldLength)
    guard edit != nil || row != old else { return offset + oldLength }
    let isUpdate = old.map { $0.hasSameHead(as: row) || $0.id == row.id } ?? false
    if let old, !isUpdate { changes.rowEdits.append(.init(kind: .remove, index: index, row: old, newRange: 0..<0)) }
    let newRange = min(old?.body.length ?? 0, row.body.length)..<row.body.length
    changes.rowEdits.append(
      .init(
        kind: isUpdate ? .update : .insert, index: index, row: row, newRange: newRange,
        previous: isUpdate && row.content.isReplacedWhole ? old : nil))
    if let edit = consume edit { changes.textEdits.append(edit) }
    return offset + row.paragraphLength
  }

  private mutating func noteRemoval(of row: Row, at index: Int, offset: Int) {
    changes.rowEdits.append(.init(kind: .remove, index: index, row: row, newRange: 0..<0))
    guard row.isInStorage else { return }
    let range = offset..<offset + row.paragraphLength
    changes.textEdits.append(.init(range: range, runs: [], row: row, newRange: offset..<offset))
  }
}
