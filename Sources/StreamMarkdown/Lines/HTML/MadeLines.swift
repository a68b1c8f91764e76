import MDBytes

/// Puts together the lines of markdown that stand for some HTML, and gives each a stretch of the source of its own.
struct MadeLines: Sendable {
  /// What a container puts before its lines.
  struct Margin: Sendable {
    let indent: [UInt8]
    /// Stands before the first line in place of the indent. Nil once it has.
    var marker: [UInt8]?
    var kind: Place.QuoteKind?

    static func quote(_ kind: Place.QuoteKind? = nil) -> Margin {
      Margin(indent: Array("> ".utf8), marker: Array("> ".utf8), kind: kind)
    }

    static func item(marker: some Collection<UInt8>) -> Margin {
      Margin(indent: Array(repeating: .space, count: marker.count), marker: Array(marker))
    }

    var opensItem: Bool { marker != nil && indent.first == .space }
  }

  /// What parts the text from the next, if any follows in its line.
  enum Gap: Comparable { case none, space, lineBreak }

  var lines: [SourceLine] = []
  var margins: [Margin] = []
  /// Of the line in hand.
  var text: [UInt8] = []
  /// What opens a span, held until a word follows so that no space stands within the span's start.
  var opener: [UInt8] = []
  var gap = Gap.none
  /// The source offsets at which the line in hand starts, and up to which it has been read.
  var start = 0
  var end = 0
  /// Where its last word ends.
  private var textEnd = 0
  var followsBlankLine = false
  /// Whether the line in hand is a heading or a row of markdown, which no tag may split.
  var isWithinLine = false

  mutating func part(by gap: Gap) {
    self.gap = max(self.gap, gap)
  }

  mutating func write(_ bytes: some Collection<UInt8>) {
    let isAtEdgeOfCell = isWithinLine && (text.last == UInt8(ascii: "|") || bytes.first == UInt8(ascii: "|"))
    if !text.isEmpty, gap != .none { text += (gap == .space || isAtEdgeOfCell ? " " : "<br>").utf8 }
    // `Look!` before a link would make an image of it.
    if text.last == UInt8(ascii: "!"), opener.has("[", at: 0) { text.insert(UInt8(ascii: "\\"), at: text.count - 1) }
    gap = .none
    text += opener.take()
    append(bytes)
  }

  /// Writes text of the source, whose outer spaces are gaps.
  mutating func write(words: ArraySlice<UInt8>) {
    let inner = words.drop { $0.isSpaceOrTab }.withoutEndSpace
    if words.first?.isSpaceOrTab == true { part(by: .space) }
    if !inner.isEmpty { write(inner) }
    if words.last?.isSpaceOrTab == true { part(by: .space) }
  }

  /// A span with nothing in it leaves no trace.
  mutating func closeSpan(openedBy start: String, with end: some Sequence<UInt8>) {
    let isEmpty = opener.reversed().starts(with: start.utf8.reversed())
    guard !isEmpty else { return opener.removeLast(start.utf8.count) }
    text += opener.take()
    append(end)
  }

  mutating func append(_ bytes: some Sequence<UInt8>) {
    text += bytes
    textEnd = end
  }

  mutating func endLine() {
    gap = .none
    if !text.isEmpty { add(text: text.take()) }
  }

  /// Ends the open paragraph, table or list.
  mutating func endBlock() {
    endLine()
    // A new item starts a block by itself.
    if !followsBlankLine, !margins.contains(where: { $0.opensItem }) { addBlankLine() }
  }

  /// Also ends the quotes that have no margin any more.
  mutating func addBlankLine() {
    let lead = margins.prefix { $0.marker == nil }.flatMap { $0.indent }
    lines.append(SourceLine(text: lead, place: Place(offset: start, end: start), isMade: true))
    followsBlankLine = true
  }

  /// Opens the first containers with a line of their own, if nothing has yet.
  mutating func addMarkers(count: Int, endingAt end: Int) {
    guard margins.prefix(count).contains(where: { $0.marker != nil }) else { return }
    let inner = Array(margins.dropFirst(count))
    margins.removeLast(inner.count)
    add([], endingAt: end, standing: .released)
    margins += inner
    followsBlankLine = true
  }

  /// Adds a line of what has been written, and leaves the tag in hand to the next.
  mutating func add(text: [UInt8], standing: SourceLine.Standing = .released) {
    add(text, endingAt: min(end, max(textEnd, start + 1)), standing: standing)
  }

  /// Adds a line that stands for the tag in hand.
  mutating func add(_ body: [UInt8], standing: SourceLine.Standing = .released) {
    add(body, endingAt: end, standing: standing)
  }

  private mutating func add(_ body: [UInt8], endingAt end: Int, standing: SourceLine.Standing) {
    var line = SourceLine(place: Place(offset: start, end: max(start, end)), standing: standing, isMade: true)
    for index in margins.indices {
      if let kind = margins[index].kind.take() { line.place.quote = (kind, line.text.count) }
      line.text += margins[index].marker.take() ?? margins[index].indent
    }
    // The body takes the end of its stretch, so that its inlines lie within that.
    let room = line.place.end - start - body.count
    line.place.edits = [Place.Edit(start: 0, oldCount: max(0, room), newCount: line.text.count + max(0, -room))]
    line.text += body
    line.place.followsBlankLine = followsBlankLine
    lines.append(line)
    followsBlankLine = false
    start = line.place.end
  }

  /// Adds the row under a table's header, which shares the header's place.
  mutating func addDelimiterRow(columnCount: Int) {
    guard var line = lines.last else { return }
    line.text = margins.flatMap { $0.indent } + String(repeating: "|-", count: columnCount).utf8 + "|".utf8
    line.place.quote = nil
    lines.append(line)
  }
}
