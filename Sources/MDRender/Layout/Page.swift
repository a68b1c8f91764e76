/// Rows within the margins of the open containers, with the gaps between blocks.
struct Page: Sendable {
  /// What one container puts before each of its rows.
  private struct Margin {
    var text: String
    var look: Look
    /// With the space after it. Zero once the page is too narrow to indent further.
    var width: Int
    /// A bar stands before every row; an item's marker only before its first.
    var isBar: Bool
    var isPending = true
  }

  /// Deep nesting stops indenting before it leaves text less room than this.
  private static let minimumWidth = 16
  private static let unwrappedIndentLimit = 120
  private static let unwrappedRuleWidth = 40

  var rows = RowBuffer()
  var width: Int?
  private var margins: [Margin] = []
  private var indent = 0
  /// How many margins the blank row before the next one has, if one is due.
  private var gapDepth: Int?
  /// Whether the innermost container has no row yet, so that a gap would be out of place.
  private var isAtStart = true

  init(width: Int?) {
    self.width = width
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

  mutating func pushMargin(_ text: String, look: Look, isBar: Bool) {
    let needed = text.displayWidth + 1
    let limit = width.map { $0 - min(Self.minimumWidth, $0 / 2) } ?? Self.unwrappedIndentLimit
    margins.append(Margin(text: text, look: look, width: indent + needed <= limit ? needed : 0, isBar: isBar))
    indent += margins[margins.count - 1].width
    isAtStart = true
  }

  mutating func pushIndent() {
    pushMargin(" ", look: .plain, isBar: false)
    margins[margins.count - 1].isPending = false
  }

  mutating func popMargin() {
    if margins.last?.isPending == true { addEmptyRow() }
    indent -= margins.removeLast().width
    isAtStart = false
  }

  /// Writes the margins of a row that will hold text.
  mutating func startRow() {
    flushGap()
    // A marker that has no room beside the text gets a row of its own.
    if margins.contains(where: { $0.width == 0 && $0.isPending && !$0.isBar }) { addEmptyRow() }
    rows.addSpaces(writeMargins(margins.count))
  }

  /// Starts a row at column 0, outside the margins.
  mutating func startFullRow() {
    flushGap()
    if margins.contains(where: { $0.isPending && !$0.isBar }) { addEmptyRow() }
    for index in margins.indices where margins[index].isPending { margins[index].isPending = false }
  }

  mutating func addEmptyRow() {
    flushGap()
    _ = writeMargins(margins.count, showsCrampedMarker: true)
    rows.endRow()
  }

  mutating func addRow(_ text: StyledText, range: Range<Int>) {
    guard !range.isEmpty else { return addEmptyRow() }
    startRow()
    rows.add(text, range: range)
    rows.endRow()
  }

  mutating func addRule(_ glyph: String, width: Int, look: Look) {
    startRow()
    rows.add(glyph, count: width, look: look)
    rows.endRow()
  }

  /// Writes the rows of `text` that are final, or all of them, and removes those. Returns the widest one's width.
  @discardableResult
  mutating func addRows(from text: inout StyledText, isComplete: Bool) -> Int {
    var (start, widest) = (0, 0)
    while start < text.count {
      let row = LineBreaker.row(in: text, from: start, width: textWidth)
      guard row.isFinal || isComplete else { break }
      addRow(text, range: row.range)
      (start, widest) = (row.next, max(widest, row.width))
    }
    if isComplete { text.removeAll() } else { text.removeFirst(start) }
    return widest
  }

  mutating func addText(_ string: String, look: Look) {
    var text = StyledText()
    text.append(string, look: look)
    addRows(from: &text, isComplete: true)
  }

  private mutating func flushGap() {
    isAtStart = false
    guard let depth = gapDepth.take() else { return }
    _ = writeMargins(min(depth, margins.count))
    rows.endRow()
  }

  /// Returns the spaces still owed, so that no row ends in any.
  private mutating func writeMargins(_ count: Int, showsCrampedMarker: Bool = false) -> Int {
    var owed = 0
    for index in 0..<count {
      let margin = margins[index]
      if margin.isPending { margins[index].isPending = false }
      let isLastMarker = showsCrampedMarker && margin.isPending && !margin.isBar && index == count - 1
      guard (margin.width > 0 && (margin.isBar || margin.isPending)) || isLastMarker else {
        owed += margin.width
        continue
      }
      rows.addSpaces(owed)
      rows.add(margin.text, look: margin.look)
      owed = 1
    }
    return owed
  }
}
