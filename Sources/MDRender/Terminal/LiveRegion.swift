import MDBytes

/// The rows at the end of the output that may be repainted, and the fewest bytes that turn them into the next frame.
///
/// Between frames the cursor stands at the end of the last row. Nothing erases from the first row down, since tmux
/// copies the screen to its scrollback when that row is its top one.
struct LiveRegion: Sendable {
  private typealias Row = ArraySlice<UInt8>

  private(set) var columns = 1
  /// The most rows that it may have.
  private(set) var height = 1
  /// The last frame's live rows, before they were fitted to the screen.
  private(set) var lastLive: [UInt8] = []
  /// Each fits the screen's width. There is always one, for the cursor.
  private var shown: [Row] = [[]]
  private var output: [UInt8] = []
  /// Whether this frame does more than add to the end.
  private var repaints = false

  init(columns: Int, rows: Int) {
    resize(columns: columns, rows: rows)
  }

  mutating func resize(columns: Int, rows: Int) {
    let isNarrower = columns < self.columns
    (self.columns, height) = (max(1, columns), max(1, rows - 1))
    lastLive = []
    // Terminals wrap the rows that no longer fit. Those pushed off the top are out of reach.
    if isNarrower { shown = shown.flatMap { ScreenRow.pieces(of: $0, columns: self.columns) } }
    shown = shown.suffix(height + 1)
    // Differs from any row, and so has each one written anew.
    if shown != [[]] { shown = shown.map { _ in [.newline] } }
  }

  func fits(_ rows: [UInt8]) -> Bool {
    rows.count { $0 == .newline } <= height
  }

  /// - Parameters:
  ///   - finished: Rows to write for good, each ended by a newline.
  ///   - live: The rows below them. Only the last are shown, if they are too many.
  mutating func paint(finished: [UInt8], live: [UInt8]) -> String {
    defer { lastLive = live }
    if finished.isEmpty, let addition = addition(in: live) { return addition }
    let next = visibleRows(of: live)
    let rows = finished.isEmpty ? next : Self.rows(in: finished) + next
    let same = shown.indices.first { $0 == rows.count || !shown[$0].hasSameBytes(as: rows[$0]) } ?? shown.count
    if same < max(shown.count, rows.count) { write(rows, from: min(same, shown.count - 1, rows.count - 1)) }
    shown = next
    defer { repaints = false }
    // A terminal cannot show half of a plain addition, so that needs no brackets.
    return repaints ? "\u{1B}[?2026h\(output.takeString())\u{1B}[?2026l" : output.takeString()
  }

  /// The usual frame only adds to the last row. Returns what it adds, if this is one.
  private mutating func addition(in live: [UInt8]) -> String? {
    let common = lastLive.withUnsafeBufferPointer { live.withUnsafeBufferPointer($0.commonPrefixCount) }
    if common == live.count, common == lastLive.count, common > 0 { return "" }
    guard common == lastLive.count - 1, common > 3, live.count > lastLive.count,
      !Grapheme.mayExtend(at: common, in: live),
      !live[common...].dropLast().contains(anyOf: "\n")
    else { return nil }
    let start = common - shown[shown.count - 1].count
    guard start == 0 || (start > 0 && live[start - 1] == .newline) else { return nil }
    let row = live[start..<live.count - 1]
    guard ScreenRow.fits(row, columns: columns) else { return nil }
    shown[shown.count - 1] = row
    return live.withUnsafeBufferPointer { String(bytes: $0.part(common..<$0.count - 1)) }
  }

  private static func rows(in bytes: [UInt8]) -> [Row] {
    var rows: [Row] = []
    var start = 0
    while start < bytes.count {
      let end = bytes.withUnsafeBufferPointer { $0.find(.newline, from: start) }
      rows.append(bytes[start..<end])
      start = end + 1
    }
    return rows
  }

  private func visibleRows(of live: [UInt8]) -> [Row] {
    var rows = Self.rows(in: live)
    if rows.count > height { rows.removeFirst(rows.count - height) }
    for index in rows.indices.reversed() where !(index < shown.count && shown[index].hasSameBytes(as: rows[index])) {
      guard !ScreenRow.fits(rows[index], columns: columns) else { continue }
      rows.replaceSubrange(index...index, with: ScreenRow.pieces(of: rows[index], columns: columns))
    }
    return rows.isEmpty ? [[]] : rows.count > height ? rows.suffix(height) : rows
  }

  private mutating func write(_ rows: [Row], from first: Int) {
    let isAtCursor = first == shown.count - 1
    if !isAtCursor { control("\u{1B}[\(shown.count - 1 - first)A") }
    for index in first..<rows.count {
      if index > first { output.append(text: "\r\n") }
      let (row, isLast) = (rows[index], index == rows.count - 1)
      guard index < shown.count else {
        output += row
        continue
      }
      // A row that the terminal wraps runs into the old rows below it.
      if index + 1 < shown.count, isLast || !ScreenRow.fits(row, columns: columns) {
        control("\r\n\u{1B}[J\u{1B}[A")
        shown.removeSubrange((index + 1)...)
      }
      if isAtCursor ? edit(shown[index], into: row) : (row == shown[index] && !isLast) { continue }
      control("\r\u{1B}[K")
      output += row
    }
  }

  /// Changes the end of the row at whose end the cursor stands. Returns false if the whole row has to be written.
  private mutating func edit(_ old: Row, into new: Row) -> Bool {
    if old == new { return true }
    let common = old.withUnsafeBufferPointer { new.withUnsafeBufferPointer($0.commonPrefixCount) }
    var kept = ScreenRow(new)
    kept.advance(toIndex: new.startIndex + common)
    let rest = old[(old.startIndex + kept.index - new.startIndex)...]
    var removed = ScreenRow(rest)
    guard !rest.contains(where: { $0 == .tab || $0 == .newline || $0 >= 0xCC }) else { return false }
    removed.advance()
    // In the last column the cursor waits to wrap, and terminals disagree on where it is.
    guard kept.column + removed.column < columns else { return false }
    if removed.column > 0 { control("\u{1B}[\(removed.column)D\u{1B}[K") }
    output += kept.pen.opening + new[kept.index...]
    return true
  }

  private mutating func control(_ sequence: String) {
    output += sequence.utf8
    repaints = true
  }
}

extension ArraySlice<UInt8> {
  fileprivate func hasSameBytes(as other: Self) -> Bool {
    withUnsafeBufferPointer { other.withUnsafeBufferPointer($0.hasSameBytes) }
  }
}
