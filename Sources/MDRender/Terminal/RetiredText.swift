import MDBytes

/// The text of live rows that had to be left as they stand. It is taken out of the rows that would show it again.
///
/// Those rows may be wrapped anew, so it is compared without spaces and lines. Where they differ, nothing is taken out.
struct RetiredText: Sendable {
  private var ink: ArraySlice<UInt32> = []

  var isEmpty: Bool { ink.isEmpty }

  mutating func add(_ row: Row) {
    ink += Self.ink(of: row).map { $0.scalar }
  }

  /// Takes as much out of `rows` as they hold, and forgets that.
  mutating func remove(from rows: inout [Row]) {
    var droppedCount = 0
    defer { rows.removeFirst(droppedCount) }
    while !ink.isEmpty, droppedCount < rows.count {
      let row = rows[droppedCount]
      let marks = Self.ink(of: row)
      let count = min(marks.count, ink.count)
      guard marks.prefix(count).map({ $0.scalar }).elementsEqual(ink.prefix(count)) else { return ink = [] }
      ink = ink.dropFirst(count)
      if count == marks.count {
        droppedCount += 1
      } else {
        var rest = Row(widthBound: row.widthBound)
        rest.text.append(row.text, range: 0..<marks[0].index)
        rest.text.append(row.text, range: marks[count].index..<row.text.count)
        rows[droppedCount] = rest
      }
    }
  }

  private static func ink(of row: Row) -> [(index: Int, scalar: UInt32)] {
    let linesAndBars: ClosedRange<UInt32> = 0x2500...0x259F
    return row.text.bytes.withBytes { bytes in
      let starts = bytes.indices.filter { !bytes[$0].isContinuation && !bytes[$0].isWhitespace }
      return starts.map { (index: $0, scalar: bytes.scalar(at: $0).value) }.filter { !linesAndBars.contains($0.scalar) }
    }
  }
}
