import MDBytes
import MDDiagram
import StreamMarkdown

/// Lays blocks out as rows. Plain and ANSI text both come from here, and differ only in their ``TextStyle``.
///
/// What it writes for a block never depends on a later block.
struct TextLayout: BlockWriter {
  /// What an open block is to those in it.
  private enum Container {
    case list, table, other
  }

  /// A longer block may have had its first rows shown for good as a paragraph's, so no heading is styled past this.
  private static let headingLimit = 512

  var page: Page
  let style: TextStyle
  /// Whether the last section was about a call, and had no gap in it.
  var followsStepLine = false

  private(set) var prose: ProseLayout
  /// Each open block, with the look of the text outside it.
  private var parents: [(container: Container, outerLook: Look)] = []
  /// Set within the section of a call.
  private var call: Boxed<(layout: Section.CallLayout, isComplete: Bool)>?
  private var bulletedListDepth = 0
  private var table: Boxed<TableLayout>?
  private(set) var code: Boxed<CodeLayout>?

  init(style: TextStyle, page: Page) {
    self.style = style
    self.page = page
    self.page.isWary = !style.isPlain
    prose = ProseLayout(style: style)
  }

  /// The look of the block's text.
  private var base: Look {
    get { prose.collector.base }
    set { prose.collector.base = newValue }
  }

  func replaces(_ block: Block) -> Bool {
    let isHosts = style.hasReplacements && style.options.replacements.contains { $0.matches(block.kind) }
    return isHosts || isLineOfCall(block) || (style.options.drawsDiagrams && block.mayBeDiagram)
  }

  mutating func writeReplacement(of block: Block) {
    guard let replacement = style.options.replacements.first(where: { $0.matches(block.kind) }) else {
      return isLineOfCall(block) ? write(lineOfCall: block) : write(diagram: block)
    }
    let runs = replacement.render(block)
    let isInTable = block.kind.isRow || block.kind.isCell
    let keepsFrame = if case .item = block.kind { true } else { isInTable }
    if keepsFrame { open(block) } else if needsGap(before: block) { page.requestGap() }
    for run in runs { prose.collector.add(run) }
    if block.kind == .row { closeCell() } else if !isInTable { closeProse() }
    if keepsFrame { close(block) }
  }

  mutating func open(_ section: Section) {
    if !(followsStepLine && section.step != nil) { page.requestGap() }
    followsStepLine = section.isStepLine
    if section.isDelegated { page.pushMargin(.bar, style.glyphs.asideBar, look: style[.rule]) }
    if let step = section.step {
      let role: TerminalTheme.Role = step == .done ? .inserted : step == .failed ? .deleted : .note
      page.pushMargin(.marker, style.glyphs.mark(of: step), look: style[role])
      base = .plain
      call = section.call.map { Boxed(wrappedValue: ($0, section.isComplete)) }
      return
    }
    switch section.role {
    case .answer: break
    case .aside: page.pushMargin(.bar, style.glyphs.asideBar, look: style[.rule])
    case .panel: page.pushMargin(.bar, style.glyphs.panelBar, look: style[.marker])
    case .note: page.pushMargin(.marker, style.glyphs.note, look: style[.note])
    }
    base = section.role == .aside ? style[.aside] : section.role == .note ? style[.note] : .plain
    guard let label = section.label else { return }
    page.addText(label, look: base.adding(style[.strong]))
    page.closeUp()
  }

  mutating func close(_ section: Section) {
    call = nil
    if section.role != .answer { page.popMargin() }
    if section.isDelegated { page.popMargin() }
  }

  mutating func open(_ block: Block) {
    if needsGap(before: block) { page.requestGap() }
    let outerLook = base
    var container = Container.other
    switch block.kind {
    case .paragraph: prose.kind = .paragraph
    case .heading where block.range.count > Self.headingLimit: prose.kind = .heading(level: nil)
    case .heading(let level):
      prose.kind = .heading(level: level)
      base = base.adding(style[TerminalTheme.Role(rawValue: level - 1) ?? .heading6])
    case .code(let info): code = Boxed(wrappedValue: CodeLayout(info, base: base, style: style, page: &page))
    case .thematicBreak: page.addRule(style.glyphs.line, width: page.ruleWidth, look: style[.rule])
    case .quote:
      page.pushMargin(.bar, style.glyphs.quoteBar, look: style[.rule])
      base = base.adding(style[.quote])
    case .alert(let alert):
      page.pushMargin(.bar, style.glyphs.quoteBar, look: Look(style[TerminalTheme.Role(alert)].color))
      page.addText(alert.title, look: base.adding(style[TerminalTheme.Role(alert)]))
      page.closeUp()
    case .details: page.pushMargin(.marker, style.glyphs.note, look: base.adding(style[.marker]))
    case .list(let list):
      container = .list
      if list.start == nil { bulletedListDepth += 1 }
    case .item(let item):
      container = .list
      page.pushMargin(.marker, style.marker(of: item, depth: bulletedListDepth - 1), look: base.adding(style[.marker]))
    case .table(let kind):
      container = .table
      table = Boxed(wrappedValue: TableLayout(id: block.id, alignments: kind.alignments, style: style))
    case .row:
      container = .table
      table?.wrappedValue.startRow()
      if table?.wrappedValue.hasHeader == false { base = base.adding(style[.tableHeader]) }
    case .html, .cell: break
    }
    parents.append((container, outerLook))
  }

  mutating func close(_ block: Block) {
    switch block.kind {
    case .paragraph, .heading, .html: closeProse()
    case .code:
      // An open block has no end mark under it yet, so that its newest line is the last row.
      if block.isSealed { code?.wrappedValue.close(on: &page) }
      code = nil
    case .quote, .alert, .details, .item: page.popMargin()
    case .list(let list): if list.start == nil { bulletedListDepth -= 1 }
    case .table: table.take()?.wrappedValue.close(on: &page)
    case .row: table?.wrappedValue.endRow(on: &page)
    case .cell: closeCell()
    case .thematicBreak: break
    }
    base = parents.removeLast().outerLook
  }

  mutating func open(span: Inline) {
    prose.open(span: span, on: &page)
  }

  mutating func closeSpan() {
    prose.closeSpan()
  }

  mutating func write(_ inline: Inline) {
    prose.write(inline, to: &page)
  }

  mutating func write(text: Bytes) {
    prose.write(text: text, to: &page)
  }

  mutating func write(line: CodeLine) {
    if code?.wrappedValue.write(line.text, to: &page) != nil { return }
    prose.collector.add(line.text, in: RunContext(style: .markup))
    prose.collector.addBreak(isHard: true)
    page.addFullRows(from: &prose.collector.text)
  }

  mutating func write(openLine text: Bytes) {
    if code?.wrappedValue.write(openLine: text) != nil { return }
    prose.collector.add(text, in: RunContext(style: .markup))
  }

  /// For a draft: hands on the rows since the last call that more text will not change.
  mutating func moveFullRows(to rows: inout [Row]) {
    // A display formula after a break gets its gap only if the row before it is still held.
    if prose.collector.text.bytes.last != .newline { prose.addFullRows(to: &page) }
    page.rows.move(to: &rows)
  }

  /// For a draft: adds what it has gained to the last row on the screen, and returns that row. Nil if more has changed.
  mutating func lengthen(_ row: OpenRow, tail: DraftTail, in region: inout LiveRegion, output: inout ByteBuffer)
    -> OpenRow?
  {
    guard page.rows.isEmpty else { return nil }
    switch row {
    case .prose(let count, let room):
      guard prose.isEnded(by: tail), let width = prose.widthOfAddition(after: count, room: room) else { return nil }
      guard region.lengthenLastRow(by: prose.collector.text, from: count, width: width, output: &output) else {
        return nil
      }
      return .prose(count: prose.collector.text.count, room: room - width)
    case .code(let count):
      guard code?.wrappedValue.onlyGrew == true, let text = code?.wrappedValue.openRow else { return nil }
      return region.lengthenLastRow(to: text, from: count, output: &output) ? .code(count: text.count) : nil
    }
  }

  /// For a draft: draws what would follow those if the text ended here.
  ///
  /// - Parameters:
  ///   - page: A copy of its page.
  ///   - tables: Keeps the rows of an open table from one frame to the next.
  /// - Returns: The last row, if more text may join it.
  mutating func drawEnd(_ tail: DraftTail, on page: inout Page, tables: inout TablePreview) -> OpenRow? {
    defer { page.showEmptyContainer() }
    if case .line = tail, code?.wrappedValue.drawOpenLine(on: &page) != nil {
      return code.map { .code(count: $0.wrappedValue.openRow.count) }
    }
    if let table {
      tables.draw(table.wrappedValue, lastCell: prose.ended(by: tail, on: &page).collector.text, on: &page)
    } else if prose.isEnded(by: tail) {
      return prose.draw(on: &page)
    } else {
      prose.ended(by: tail, on: &page).draw(on: &page)
    }
    return nil
  }

  /// Such a line is written whole, since its subject gets the room that the rest of it leaves.
  @inline(__always) private func isLineOfCall(_ block: Block) -> Bool {
    call != nil && call?.wrappedValue.layout.subjects.isEmpty == false && block.kind == .paragraph
  }

  private mutating func write(lineOfCall block: Block) {
    guard let (layout, isComplete) = call?.wrappedValue else { return }
    open(block)
    prose.collector.add(line: Array(block.inlines), of: layout, width: page.textWidth, isComplete: isComplete)
    close(block)
  }

  private mutating func write(diagram block: Block) {
    guard let rows = block.diagram?.rows(width: page.textWidth, isASCII: !style.glyphs.isUnicode) else {
      open(block)
      for line in block.shownSource { write(line: line) }
      return close(block)
    }
    if needsGap(before: block) { page.requestGap() }
    for row in rows {
      var text = StyledText()
      for piece in row { text.append(piece.text, look: piece.isLabel ? base : base.adding(style[.marker])) }
      page.addRow(text, line: LineBreaker.line(in: text, from: 0, width: nil))
    }
  }

  /// In a list, a gap shows where the source has one: tightness would depend on later items.
  private func needsGap(before block: Block) -> Bool {
    switch parents.last?.container {
    case .list: block.followsBlankLine
    case .table: false
    case .other: true
    case nil: call?.wrappedValue.layout.isCompact != true
    }
  }

  private mutating func closeProse() {
    prose.draw(on: &page)
    prose.clear()
  }

  private mutating func closeCell() {
    table?.wrappedValue.addCell(prose.collector.text)
    prose.collector.text = StyledText()
  }
}
