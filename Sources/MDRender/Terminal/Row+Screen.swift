import MDBytes

/// A row as a terminal counts it.
extension Row {
  /// A place between two graphemes.
  struct Position {
    var index = 0
    var column = 0
  }

  private static let tabStop = 8

  @inline(__always) func fits(columns: Int) -> Bool {
    widthBound ?? .max <= columns || measures(atMost: columns)
  }

  @inline(never) private func measures(atMost columns: Int) -> Bool {
    if text.count <= columns, !text.bytes.withBytes({ $0.contains(anyOf: "\t") }) { return true }
    return advance(toColumn: columns).index == text.count
  }

  /// Passes whole graphemes, up to a byte and up to a column.
  func advance(from start: Position = Position(), toIndex limit: Int = .max, toColumn columns: Int = .max) -> Position {
    text.bytes.withBytes { bytes in
      var position = start
      while position.index < min(limit, bytes.count) {
        // A stretch of ASCII passes at once, but for its last byte, which a mark may follow.
        let room = min(limit - position.index, columns - position.column)
        let plainCount = min(bytes.findUnprintable(from: position.index) - position.index, room) - 1
        if plainCount > 0 {
          position = Position(index: position.index + plainCount, column: position.column + plainCount)
        }
        let grapheme = Grapheme(at: position.index, in: bytes)
        let width = bytes[position.index] == .tab ? Self.tabStop - position.column % Self.tabStop : grapheme.width
        // A grapheme wider than the screen still has to go somewhere.
        guard grapheme.end <= limit, position.column + width <= columns || position.column == 0 else { break }
        position = Position(index: grapheme.end, column: position.column + width)
      }
      return position
    }
  }

  /// Cuts it into rows that fit the screen, where a terminal would wrap it.
  func pieces(columns: Int) -> [Row] {
    var pieces: [Row] = []
    var start = 0
    repeat {
      let end = advance(from: Position(index: start), toColumn: columns)
      var piece = Row(widthBound: end.column, shade: shade)
      piece.text.append(text, range: start..<end.index)
      pieces.append(piece)
      start = end.index
    } while start < text.count
    return pieces
  }
}
