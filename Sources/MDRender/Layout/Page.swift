import MDBytes
import StreamMarkdown

/// Rows within the margins of the open containers, with the gaps between blocks.
struct Page: Sendable {
  /// What one container puts before its rows.
  struct Margin: Sendable {
    enum Kind {
      /// Stands before every row.
      case bar
      /// Stands before the first row only.
      case marker
      case indent
    }

    let kind: Kind
    let text: String
    let look: Look
    /// With the space after it. Zero once the page is too narrow to indent further.
    let width: Int
  }

  /// Deep nesting stops indenting before it leaves text less room than this.
  private static let minimumWidth = 16
  private static let unwrappedIndentLimit = 120
  private static let unwrappedRuleWidth = 40

  var rows: [Row] = []
  /// If set, each row is spelled into this at once, with a newline, and is not kept.
  var spelled: ByteBuffer?
  /// A row that is no longer needed. The next one takes its memory.
  var spareRow = Row()
  var width: Int?
  /// See ``LineBreaker/line(in:from:width:isWary:)``.
  var isWary = false
  private var margins: [Margin] = []
  /// How many of the margins have had a row.
  private var shownCount = 0
  private var indent = 0
  /// By how much the rest of a wrapped line is indented. Nil at the start of a line.
  private var hang: Int?
  /// How many margins the blank row before the next one has, if one is due.
  private var gapDepth: Int?
  /// Whether the innermost container has no row yet, so that a gap would be out of place.
  private var isAtStart: Bool
  /// Whether it has had any row.
  private(set) var isBlank: Bool

  init(width: Int?, isBlank: Bool = true) {
    self.width = width
    self.isBlank = isBlank
    isAtStart = isBlank
  }

  var textWidth: Int? { width.map { max(1, $0 - indent) } }
  var ruleWidth: Int { textWidth ?? Self.unwrappedRuleWidth }
  var fullRuleWidth: Int { width ?? Self.unwrappedRuleWidth }

  mutating func requestGap() {
    if !isAtStart, gapDepth == nil { gapDepth = margins.count }
  }

  /// Keeps the next block right under the last row, as under a title.
  mutating func closeUp() {
    isAtStart = true
  }

  mutating func pushMargin(_ kind: Margin.Kind, _ text: String = " ", look: Look = .plain) {
    let needed = text.displayWidth + 1
    let limit = width.map { $0 - min(Self.minimumWidth, $0 / 2) } ?? Self.unwrappedIndentLimit
    let margin = Margin(kind: kind, text: text, look: look, width: indent + needed <= limit ? needed : 0)
    margins.append(margin)
    indent += margin.width
    isAtStart = true
  }

  mutating func popMargin() {
    showEmptyContainer()
    indent -= margins.removeLast().width
    shownCount = min(shownCount, margins.count)
    isAtStart = false
  }

  /// Gives the innermost container a row, if it has had none.
  mutating func showEmptyContainer() {
    if shownCount < margins.count, margins[margins.count - 1].kind != .indent { addEmptyRow() }
  }

  /// Adds a row within the margins, whose text takes no more than `width` columns.
  @inline(__always) mutating func addRow(width: Int, _ write: (inout StyledText) -> Void) {
    flushGap()
    // A marker that has no room beside the text gets a row of its own.
    if margins[shownCount...].contains(where: { $0.kind == .marker && $0.width == 0 }) { addEmptyRow() }
    var row = newRow()
    row.widthBound = indent + width
    let owed = writeMargins(margins.count, to: &row.text)
    row.text.appendSpaces(owed)
    write(&row.text)
    add(row)
  }

  /// Adds a row at column 0, outside the margins.
  @inline(__always) mutating func addFullRow(
    width: Int? = nil, shade: Color? = nil, _ write: (inout StyledText) -> Void
  ) {
    flushGap()
    if margins[shownCount...].contains(where: { $0.kind == .marker }) { addEmptyRow() }
    shownCount = margins.count
    var row = newRow()
    row.widthBound = width
    row.shade = shade
    write(&row.text)
    add(row)
  }

  mutating func addEmptyRow() {
    flushGap()
    var row = newRow()
    _ = writeMargins(margins.count, to: &row.text, showsCrampedMarker: true)
    add(row)
  }

  mutating func addRow(_ text: StyledText, line: LineBreaker.Line) {
    guard !line.range.isEmpty else { return addEmptyRow() }
    addRow(width: line.width) { $0.append(text, range: line.range) }
  }

  mutating func addRule(_ glyph: String, width: Int, look: Look) {
    addRow(width: width) { $0.append(glyph: glyph, count: width, look: look) }
  }

  /// Wraps all of `text`, and returns the widest row.
  @discardableResult
  mutating func addRows(of text: StyledText) -> LineBreaker.Line? {
    var text = text
    var start = 0
    var widest: LineBreaker.Line?
    while start < text.count {
      var line = nextLine(in: text, from: start)
      line.width += addWrapped(line, of: &text)
      start = line.next
      if line.width > widest?.width ?? 0 { widest = line }
    }
    hang = nil
    return widest
  }

  /// Adds the rows that more text could not change, and removes them from `text`.
  mutating func addFullRows(from text: inout StyledText) {
    var start = 0
    while start < text.count {
      let line = nextLine(in: text, from: start)
      guard line.isFinal else { break }
      addWrapped(line, of: &text)
      start = line.next
    }
    text.removeFirst(start)
  }

  @inline(__always) private func nextLine(in text: StyledText, from start: Int) -> LineBreaker.Line {
    LineBreaker.line(in: text, from: start, width: textWidth.map { max(1, $0 - (hang ?? 0)) }, isWary: isWary)
  }

  /// Returns the columns by which the row hangs.
  @discardableResult
  @inline(__always) private mutating func addWrapped(_ line: LineBreaker.Line, of text: inout StyledText) -> Int {
    text.splitLink(after: line)
    let columns = hang ?? 0
    let bullet = hang == nil ? text.bytes.withBytes { WrittenBullet(startOf: $0.part(line.range)) } : nil
    if let bullet {
      addRow(text, range: line.range.dropFirst(bullet.offset), indent: bullet.indent, width: line.width)
    } else if columns > 0, !line.range.isEmpty {
      addRow(text, range: line.range, indent: columns, width: columns + line.width)
    } else {
      addRow(text, line: line)
    }
    let next = bullet?.width ?? columns
    let endsLine = text.bytes.has("\n", at: line.next - 1)
    hang = endsLine ? nil : 2 * next < textWidth ?? 0 ? next : 0
    return columns
  }

  private mutating func addRow(_ text: StyledText, range: Range<Int>, indent: Int, width: Int) {
    addRow(width: width) { row in
      row.appendSpaces(indent)
      row.append(text, range: range)
    }
  }

  mutating func addText(_ string: String, look: Look) {
    var text = StyledText()
    text.append(string, look: look)
    addRows(of: text)
  }

  @inline(__always) private mutating func add(_ row: consuming Row) {
    guard var output = spelled.take() else { return rows.append(row) }
    row.spell(into: &output)
    output.append(.newline)
    spelled = output
    spareRow = row
  }

  @inline(__always) private mutating func newRow() -> Row {
    var row = Row()
    swap(&row.text, &spareRow.text)
    if !row.text.isEmpty { row.text.removeAll() }
    return row
  }

  private mutating func flushGap() {
    isAtStart = false
    isBlank = false
    guard let depth = gapDepth.take() else { return }
    var row = newRow()
    _ = writeMargins(min(depth, margins.count), to: &row.text)
    add(row)
  }

  /// Returns the spaces still owed, so that no row ends in any.
  private mutating func writeMargins(_ count: Int, to text: inout StyledText, showsCrampedMarker: Bool = false) -> Int {
    var owed = 0
    for index in 0..<count {
      let isNewMarker = margins[index].kind == .marker && index >= shownCount
      let isDue = isNewMarker || margins[index].kind == .bar
      let isForced = showsCrampedMarker && isNewMarker && index == count - 1
      guard isForced || (isDue && margins[index].width > 0) else {
        owed += margins[index].width
        continue
      }
      text.appendSpaces(owed)
      text.append(glyph: margins[index].text, look: margins[index].look)
      owed = 1
    }
    shownCount = max(shownCount, count)
    return owed
  }
}
