import MDBytes

/// The text of live rows that had to be left as they stand. It is taken out of the rows that would show it again.
///
/// Those rows may be wrapped anew, so it is compared without spaces and lines. Where they differ, nothing is taken out.
struct RetiredText: Sendable {
  private static let linesAndBars: ClosedRange<UInt32> = 0x2500...0x259F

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
      guard marks.prefix(count).map({ $0.scalar }).elementsEqual(ink.prefix(count)) else {
        guard removeCells(of: row) else { return ink = [] }
        droppedCount += 1
        continue
      }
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

  /// Cells that wrap anew give their text in another order. Returns false unless all of it was there.
  private mutating func removeCells(of row: Row) -> Bool {
    let scalars = row.text.bytes.withBytes { String(bytes: $0) }.unicodeScalars.map { $0.value }
    for cell in scalars.filter({ $0 != UInt8.space }).split(whereSeparator: { Self.linesAndBars.contains($0) }) {
      guard let start = ink.indices.first(where: { ink[$0...].starts(with: cell) }) else { return false }
      ink.removeSubrange(start..<start + cell.count)
    }
    return true
  }

  private static func ink(of row: Row) -> [(index: Int, scalar: UInt32)] {
    row.text.bytes.withBytes { bytes in
      let starts = bytes.indices.filter { !bytes[$0].isContinuation && !bytes[$0].isWhitespace }
      return starts.map { (index: $0, scalar: bytes.scalar(at: $0).value) }.filter { !linesAndBars.contains($0.scalar) }
    }
  }
}
