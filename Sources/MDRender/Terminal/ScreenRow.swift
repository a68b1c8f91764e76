import MDBytes

/// Reads a row of ``RowBuffer`` as a terminal would. The only sequences in it are SGR and OSC 8.
struct ScreenRow {
  /// The look and link in force at some point of a row, as the sequences that set them.
  struct Pen {
    var look: ArraySlice<UInt8> = []
    var link: ArraySlice<UInt8> = []

    var opening: [UInt8] { Array(look) + link }
    var closing: [UInt8] { Array(look.isEmpty ? "".utf8 : Self.reset.utf8) + (link.isEmpty ? "" : Self.linkEnd).utf8 }

    fileprivate static let reset = "\u{1B}[0m"
    fileprivate static let linkEnd = "\u{1B}]8;;\u{1B}\\"
  }

  static let escape: UInt8 = 0x1B
  private static let tabStop = 8

  let bytes: ArraySlice<UInt8>
  private(set) var index: Int
  private(set) var column = 0
  private(set) var pen = Pen()

  init(_ bytes: ArraySlice<UInt8>) {
    self.bytes = bytes
    index = bytes.startIndex
  }

  var isAtEnd: Bool { index == bytes.endIndex }

  /// Passes whole sequences and graphemes, up to a byte and up to a column.
  mutating func advance(toIndex limit: Int = .max, column columns: Int = .max) {
    while index < min(limit, bytes.endIndex) {
      let (end, width) = next
      // A grapheme wider than the screen still has to go somewhere.
      guard end <= limit, column + width <= columns || column == 0 else { return }
      if bytes[index] == Self.escape { take(bytes[index..<end]) }
      (index, column) = (end, column + width)
    }
  }

  /// Cuts a row into rows that fit the screen, where a terminal would wrap it.
  static func pieces(of bytes: ArraySlice<UInt8>, columns: Int) -> [ArraySlice<UInt8>] {
    var row = ScreenRow(bytes)
    var pieces: [ArraySlice<UInt8>] = []
    repeat {
      let (start, pen) = (row.index, row.pen)
      row.column = 0
      row.advance(column: columns)
      if pieces.isEmpty, row.isAtEnd { return [bytes] }
      pieces.append((pen.opening + bytes[start..<row.index] + row.pen.closing)[...])
    } while !row.isAtEnd
    return pieces
  }

  static func fits(_ bytes: ArraySlice<UInt8>, columns: Int) -> Bool {
    if bytes.count <= columns, !bytes.contains(anyOf: "\t") { return true }
    var row = ScreenRow(bytes)
    row.advance(column: columns)
    return row.isAtEnd
  }

  private var next: (end: Int, width: Int) {
    switch bytes[index] {
    case Self.escape where bytes[index + 1] == "[": return (bytes.skipping(from: index) { $0 != "m" } + 1, 0)
    case Self.escape: return (bytes.skipping(from: index + 1) { $0 != Self.escape } + 2, 0)
    case .tab: return (index + 1, Self.tabStop - column % Self.tabStop)
    case ..<0x80 where index + 1 == bytes.endIndex || bytes[index + 1] < 0x80: return (index + 1, 1)
    default:
      let grapheme = Grapheme(at: index, in: bytes)
      return (grapheme.end, grapheme.width)
    }
  }

  private mutating func take(_ sequence: ArraySlice<UInt8>) {
    if sequence[sequence.startIndex + 1] == "[" {
      pen.look = sequence.elementsEqual(Pen.reset.utf8) ? [] : sequence
    } else {
      pen.link = sequence.count == Pen.linkEnd.utf8.count ? [] : sequence
    }
  }
}
