import MDBytes
import StreamMarkdown

/// Shows an answer live on a terminal.
///
/// Finished rows are written once and belong to the scrollback. Below them a live region, always shorter than the
/// screen, is repainted by difference. The cursor must start at column 0, and nothing else may write in between.
///
/// It does not wait for link definitions. One that comes after its use is printed at the end, unless the text shows it.
public struct TerminalPainter: Renderer, ByteRenderer {
  /// A word to show, quietly, below the answer, such as `thinking`. It leaves no trace.
  public var status: String?

  /// Lines of another program's to show below the answer. They leave no trace either.
  package var footer: [String] = [] { didSet { showedMore = true } }

  /// Turn this off while something else may write to the terminal, as in a background job. Only finished rows show.
  public var showsPreview = true { didSet { cursor.driver.discardDraft() } }

  private var cursor: SectionCursor<TextLayout>
  private var region: LiveRegion
  private var tables: TablePreview
  private var missed = MissedDefinitions()
  /// The rows that the frame in hand writes for good.
  private var finished: [Row] = []
  /// The last rows of the draft that more text will not change.
  private var draftRows: [Row] = []
  /// The row after those, if text can join it.
  private var openRow: OpenRow?
  /// The live rows of the frame in hand. Between frames they are only memory.
  private var live: [Row] = []
  /// Whether the last frame showed more than the draft.
  private var showedMore = false
  private var redrawnCount = 0
  private var notes: [String] = []

  /// For a screen of this size.
  public init(columns: Int, rows: Int, options: TextOptions = TextOptions(colors: .ansi16)) {
    region = LiveRegion(columns: columns, rows: rows)
    tables = TablePreview(height: region.height)
    let layout = TextLayout(style: TextStyle(options), page: Page(width: options.width(onScreenOf: region.columns)))
    cursor = SectionCursor(writer: layout, policy: .eager)
  }

  /// The blocks that it will not need again.
  public var written: WrittenBlocks? { cursor.written }
  /// The driver's work, and the bytes of all the rows that were laid out for one frame only.
  package var work: Int { cursor.driver.work + redrawnCount }

  /// Applies a new screen size to the live region and to what follows.
  public mutating func resize(columns: Int, rows: Int) {
    region.resize(columns: columns, rows: rows)
    tables = TablePreview(height: region.height)
    cursor.driver.writer.page.width = cursor.driver.writer.style.options.width(onScreenOf: region.columns)
    cursor.driver.discardDraft()
  }

  /// Returns what erases the live region, before something else writes to the terminal. The next frame draws it anew.
  public mutating func clear() -> String {
    cursor.driver.discardDraft()
    live = []
    var output = ByteBuffer()
    paint(into: &output)
    return output.takeString()
  }

  /// Prints a quiet line for good, before the next section that is not yet begun.
  package mutating func addNote(_ text: String) {
    notes.append(text)
  }

  /// Returns the bytes that turn the last frame into this one.
  public mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func take(_ frame: GrowthFrame, into output: inout ByteBuffer) -> Bool {
    let showsOnlyDraft = !showedMore && status == nil && notes.isEmpty
    guard showsPreview, showsOnlyDraft, let change = cursor.driver.take(frame) else { return false }
    show(change, into: &output)
    return true
  }

  package mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    let mayFinishRows = !notes.isEmpty || !cursor.hasWrittenSealed(in: snapshot.sections)
    if mayFinishRows { writeSealed(of: snapshot, passingPanels: !showsPreview) }
    guard showsPreview else {
      live = []
      return paint(into: &output)
    }
    let hadMore = showedMore
    let hasLinesBelow = status != nil || !footer.isEmpty
    showedMore = cursor.index + 1 < snapshot.sections.endIndex || !cursor.putOff.isEmpty || hasLinesBelow
    let change = updateDraft(of: snapshot)
    let showsOnlyDraft = !hadMore && !showedMore && cursor.index < snapshot.sections.endIndex
    if showsOnlyDraft { show(change, into: &output) } else { repaint(snapshot, into: &output) }
  }

  /// For a frame that has nothing below the draft.
  @inline(__always) private mutating func show(_ change: DraftChange, into output: inout ByteBuffer) {
    if change == .none { return }
    if change == .grown, lengthenOpenRow(into: &output) { return }
    _ = layOutDraft()
    paint(into: &output)
  }

  @inline(never) private mutating func repaint(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    layOutLiveRows(of: snapshot)
    // A panel stays in its place while all that follows it fits the screen.
    if live.count > region.height, cursor.isHeldByPanel(in: snapshot.sections) {
      writeSealed(of: snapshot, passingPanels: true)
      cursor.driver.discardDraft()
      _ = updateDraft(of: snapshot)
      layOutLiveRows(of: snapshot)
    }
    paint(into: &output)
  }

  private mutating func paint(into output: inout ByteBuffer) {
    region.paint(finished: &finished, live: &live, into: &output)
  }

  @inline(never) private mutating func writeSealed(of snapshot: Snapshot, passingPanels: Bool) {
    if !notes.isEmpty, cursor.driver.blockCount == nil { writeNotes() }
    let index = cursor.index
    if let section = snapshot.sections.element(at: index) { missed.note(section) }
    cursor.advance(in: snapshot.sections, passingPanels: passingPanels)
    if cursor.index != index {
      tables = TablePreview(height: region.height)
      if let section = snapshot.sections.element(at: cursor.index) { missed.note(section) }
    }
    if snapshot.isFinal, !missed.lines.isEmpty {
      cursor.driver.writer.page.requestGap()
      for line in missed.lines { cursor.driver.writer.page.addText(line, look: .plain) }
      missed = MissedDefinitions()
    }
    cursor.driver.writer.page.rows.move(to: &finished)
  }

  private mutating func writeNotes() {
    for note in notes.take() {
      _ = cursor.driver.writeSealed(of: Section(blocks: [Block(inlines: [.text(note)])], role: .note), policy: .eager)
    }
  }

  private mutating func updateDraft(of snapshot: Snapshot) -> DraftChange {
    let isAtEnd = cursor.index == snapshot.sections.endIndex
    let change = isAtEnd ? .restarted : snapshot.sections.with(cursor.index) { cursor.driver.updateDraft(of: $0) }
    if change == .restarted { draftRows.empty() }
    return change
  }

  /// Returns false if the frame needs more than that.
  private mutating func lengthenOpenRow(into output: inout ByteBuffer) -> Bool {
    guard let row = openRow else { return false }
    openRow = cursor.driver.draft.lengthen(row, tail: cursor.driver.tail, in: &region, output: &output)
    return openRow != nil
  }

  @inline(never) private mutating func layOutLiveRows(of snapshot: Snapshot) {
    guard cursor.index < snapshot.sections.endIndex else {
      live = []
      return addRowsBelow(in: snapshot, isBlank: cursor.driver.writer.page.isBlank)
    }
    let isBlank = layOutDraft()
    if showedMore { addRowsBelow(in: snapshot, isBlank: isBlank) }
  }

  /// Makes the live rows those of the draft. Returns whether there has been no row at all.
  @inline(never) private mutating func layOutDraft() -> Bool {
    cursor.driver.draft.moveFullRows(to: &draftRows)
    if draftRows.count > region.height + 1 { draftRows.removeFirst(draftRows.count - region.height - 1) }
    var page = cursor.driver.draft.page
    if let row = live.popLast() { page.spareRow = row }
    live.empty()
    for row in draftRows { live.append(row) }
    swap(&page.rows, &live)
    openRow = cursor.driver.draft.drawEnd(cursor.driver.tail, on: &page, tables: &tables)
    swap(&page.rows, &live)
    for index in draftRows.count..<live.count { redrawnCount += live[index].text.count }
    return page.isBlank
  }

  /// Adds the later sections, the panels that were put off, the footer and the status. They are short, and are laid out anew.
  @inline(never) private mutating func addRowsBelow(in snapshot: Snapshot, isBlank: Bool) {
    let sections = snapshot.sections
    let first = live.count
    defer { for row in live[first...] { redrawnCount += row.text.count } }
    for index in sections.indices.dropFirst(cursor.index + 1).suffix(region.height) {
      live += rows(of: sections[index], after: sections[index - 1], isBlank: isBlank && live.isEmpty)
    }
    for index in cursor.putOff.prefix(region.height) {
      let panel = rows(of: sections[index], after: nil, isBlank: isBlank && live.isEmpty)
      if live.count + panel.count <= region.height { live += panel }
    }
    guard !snapshot.isFinal, status != nil || !footer.isEmpty else { return }
    var layout = cursor.driver.writer.anew(isBlank: isBlank && live.isEmpty)
    for line in footer { layout.page.addText(line.withVisibleControls, look: .plain) }
    if let status {
      layout.page.requestGap()
      layout.page.addText(status + layout.style.glyphs.ellipsis, look: layout.style[.note])
    }
    live += layout.page.rows
  }

  private func rows(of section: Section, after previous: Section?, isBlank: Bool) -> [Row] {
    cursor.driver.writer.rows(of: section, after: previous, isBlank: isBlank, tableHeight: region.height)
  }
}
