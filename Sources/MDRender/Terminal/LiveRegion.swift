import MDBytes

/// The rows at the end of the output that may be repainted, and the fewest bytes that turn them into the next frame.
///
/// Between frames the cursor stands at the end of the last row. Nothing erases from the first row down, since tmux
/// copies the screen to its scrollback when that row is its top one.
struct LiveRegion: Sendable {
  private(set) var columns = 1
  /// The most rows that it may have.
  private(set) var height = 1
  /// Each fits the screen's width. There is always one, for the cursor.
  private var shown = [Row()]
  /// Whether the terminal may have rewrapped the rows, so that each must be written anew.
  private var isStale = false
  /// Whether the last frame had more rows than are shown.
  private var isCut = false
  private var retired = RetiredText()
  /// The caller's bytes, while it paints.
  private var output = ByteBuffer()
  /// Whether this frame does more than add to the end.
  private var repaints = false

  init(columns: Int, rows: Int) {
    resize(columns: columns, rows: rows)
  }

  mutating func resize(columns: Int, rows: Int) {
    self.columns = max(1, columns)
    height = max(1, rows - 1)
    if !isCut { retireRowsAtRisk() }
    // Terminals wrap the rows that no longer fit. Those pushed off the top are out of reach.
    shown = shown.flatMap { $0.pieces(columns: self.columns) }.suffix(height + 1)
    isStale = shown.count > 1 || !shown[0].text.isEmpty
  }

  /// Wrapping may push as many rows off the top as it adds, even on a screen that is not full.
  private mutating func retireRowsAtRisk() {
    var addedCount = shown.reduce(0) { $0 + $1.pieces(columns: columns).count - 1 }
    while addedCount > 0, shown.count > 1 {
      let row = shown.removeFirst()
      retired.add(row)
      addedCount -= row.pieces(columns: columns).count
    }
  }

  /// - Parameters:
  ///   - finished: Rows to write for good. It is left empty.
  ///   - live: The rows below them. Only the last are shown, if they are too many. It gets the last frame's rows in
  ///     exchange, to use their memory again.
  mutating func paint(finished: inout [Row], live: inout [Row], into bytes: inout ByteBuffer) {
    let start = bytes.count
    swap(&output, &bytes)
    defer { swap(&output, &bytes) }
    if !retired.isEmpty {
      retired.remove(from: &finished)
      var rest = retired
      rest.remove(from: &live)
    }
    isCut = live.count > height
    fit(&live)
    if !finished.isEmpty { for row in live { finished.append(row) } }
    write(finished.isEmpty ? live : finished)
    finished.empty()
    swap(&shown, &live)
    isStale = false
    defer { repaints = false }
    // A terminal cannot show half of a plain addition, so that needs no brackets.
    guard repaints else { return }
    output.insert("\u{1B}[?2026h", at: start)
    output.append(text: "\u{1B}[?2026l")
  }

  /// Adds the end of `text`, which is so wide, to the last row. Returns false if that would not fit the screen.
  mutating func lengthenLastRow(by text: StyledText, from start: Int, width: Int, output: inout ByteBuffer) -> Bool {
    guard let oldWidth = shown[shown.count - 1].widthBound, oldWidth + width <= columns else { return false }
    shown[shown.count - 1].widthBound = oldWidth + width
    addToLastRow(text, from: start, output: &output)
    return true
  }

  /// The same for a row that has not been measured, and that shows `text` up to `start`.
  mutating func lengthenLastRow(to text: StyledText, from start: Int, output: inout ByteBuffer) -> Bool {
    guard shown[shown.count - 1].text.count == start, Row(text: text).fits(columns: columns) else { return false }
    guard text.bytes.withBytes({ Grapheme.starts(at: start, in: $0) }) else { return false }
    addToLastRow(text, from: start, output: &output)
    return true
  }

  @inline(__always) private mutating func addToLastRow(_ text: StyledText, from start: Int, output: inout ByteBuffer) {
    shown[shown.count - 1].text.append(text, range: start..<text.count)
    guard shown[shown.count - 1].shade != nil else { return text.spell(start..<text.count, into: &output) }
    shown[shown.count - 1].spell(from: start, into: &output)
  }

  private func fit(_ rows: inout [Row]) {
    if rows.count > height { rows.removeFirst(rows.count - height) }
    for index in rows.indices.reversed() where !rows[index].fits(columns: columns) {
      rows.replaceSubrange(index...index, with: rows[index].pieces(columns: columns))
    }
    if rows.count > height { rows.removeFirst(rows.count - height) }
    if rows.isEmpty { rows.append(Row()) }
  }

  private mutating func write(_ rows: [Row]) {
    let old = shown
    var oldCount = old.count
    var first = 0
    while first < min(oldCount, rows.count) - 1, !isStale, old[first].looksLike(rows[first]) { first += 1 }
    let isAtCursor = first == oldCount - 1
    if !isAtCursor { control("\u{1B}[\(oldCount - 1 - first)A") }
    for index in first..<rows.count {
      if index > first { output.append(text: "\r\n") }
      let isLast = index == rows.count - 1
      // A row that the terminal wraps runs into the old rows below it.
      if index + 1 < oldCount, isLast || !rows[index].fits(columns: columns) {
        control("\r\n\u{1B}[J\u{1B}[A")
        oldCount = index + 1
      }
      if index < oldCount {
        if !isStale, isAtCursor, edit(old[index], into: rows[index]) { continue }
        if !isStale, !isLast, rows[index].looksLike(old[index]) { continue }
        control("\r\u{1B}[K")
      }
      rows[index].spell(into: &output)
    }
  }

  /// Changes the end of the row at whose end the cursor stands. Returns false if the whole row has to be written.
  private mutating func edit(_ old: Row, into new: Row) -> Bool {
    guard old.shade == new.shade else { return false }
    let commonCount = old.text.commonPrefixCount(with: new.text)
    if commonCount == old.text.count {
      if commonCount == new.text.count { return true }
      if new.fits(columns: columns), new.text.bytes.withBytes({ Grapheme.starts(at: commonCount, in: $0) }) {
        new.spell(from: commonCount, into: &output)
        return true
      }
    }
    let kept = new.advance(toIndex: commonCount)
    // Terminals disagree on the width of what is not plain text, and on where the cursor is in the last column.
    let isPlain = old.text.bytes.withBytes { $0[kept.index...].allSatisfy { $0 != .tab && $0 < 0xCC } }
    let end = old.advance(from: kept)
    // Erasing would take the shade away.
    guard isPlain, end.column < columns, new.shade == nil else { return false }
    if end.column > kept.column { control("\u{1B}[\(end.column - kept.column)D\u{1B}[K") }
    new.spell(from: kept.index, into: &output)
    return true
  }

  private mutating func control(_ sequence: String) {
    output.append(sequence)
    repaints = true
  }
}
