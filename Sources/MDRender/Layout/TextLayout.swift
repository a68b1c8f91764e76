import MDBytes
import StreamMarkdown

/// Lays blocks out as rows. Plain and ANSI text both come from here, and differ only in their ``TextStyle``.
///
/// What it writes for a block never depends on a later block.
struct TextLayout: BlockWriter, Sendable {
  var page: Page
  let style: TextStyle
  /// Set on a copy that writes a preview: how many rows the screen shows. It leaves out what ends a block.
  var previewHeight: Int?

  private var collector: TextCollector
  /// The kind of each open block, and the look of the text outside it.
  private var parents: [(kind: Block.Kind, outerLook: Look)] = []
  private var bulletedListDepth = 0
  /// Whether a display formula has just ended its row, so that a break or a space after it would be one too many.
  private var followsFormula = false
  private var table: TableLayout?
  private var code: CodeLayout?

  init(options: TextOptions) {
    style = TextStyle(options)
    page = Page(width: options.width)
    collector = TextCollector(style: style)
  }

  func waits(at block: Block) -> Bool { false }

  func replaces(_ block: Block) -> Bool {
    style.hasReplacements && style.options.replacements.contains { $0.matches(block.kind) }
  }

  mutating func writeReplacement(of block: Block) {
    let runs = style.options.replacements.first { $0.matches(block.kind) }?.render(block) ?? []
    let isInTable = block.kind == .row || block.kind == .cell
    let keepsFrame = if case .item = block.kind { true } else { isInTable }
    if keepsFrame { open(block) } else if needsGap(before: block) { page.requestGap() }
    for var run in runs {
      for (index, line) in run.text.split(separator: "\n", omittingEmptySubsequences: false).enumerated() {
        if index > 0 { collector.addBreak(isHard: true) }
        run.text = String(line)
        collector.add(run)
      }
    }
    if block.kind == .row { closeCell() } else if !isInTable { page.addRows(from: &collector.text, isComplete: true) }
    if keepsFrame { close(block) }
  }

  mutating func open(_ section: Section) {
    page.requestGap()
    let bar = section.role == .aside ? style.glyphs.asideBar : section.role == .panel ? style.glyphs.panelBar : nil
    if let bar { page.pushMargin(bar, look: style[section.role == .aside ? .rule : .marker], isBar: true) }
    if section.role == .note { page.pushMargin(style.glyphs.note, look: style[.note], isBar: false) }
    collector.base = section.role == .aside ? style[.aside] : section.role == .note ? style[.note] : .plain
    guard let label = section.label else { return }
    page.addText(label, look: collector.base.adding(style[.strong]))
    page.closeUp()
  }

  mutating func close(_ section: Section) {
    if section.role != .answer { page.popMargin() }
  }

  mutating func open(_ block: Block) {
    if needsGap(before: block) { page.requestGap() }
    parents.append((block.kind, collector.base))
    switch block.kind {
    case .heading(let level) where !block.isTooLongForHeading:
      collector.base = collector.base.adding(style[TerminalTheme.Role(rawValue: level - 1) ?? .heading6])
    case .code(let info): code = CodeLayout(info, base: collector.base, style: style, page: &page)
    case .thematicBreak: page.addRule(style.glyphs.line, width: page.ruleWidth, look: style[.rule])
    case .quote:
      page.pushMargin(style.glyphs.quoteBar, look: style[.rule], isBar: true)
      collector.base = collector.base.adding(style[.quote])
    case .alert(let alert):
      page.pushMargin(style.glyphs.quoteBar, look: Look(style[TerminalTheme.Role(alert)].color), isBar: true)
      page.addText(alert.title, look: collector.base.adding(style[TerminalTheme.Role(alert)]))
      page.closeUp()
    case .list(let list): if list.start == nil { bulletedListDepth += 1 }
    case .item(let item):
      page.pushMargin(
        style.marker(of: item, depth: bulletedListDepth - 1), look: collector.base.adding(style[.marker]),
        isBar: false)
    case .table(let table): self.table = TableLayout(alignments: table.alignments, style: style)
    case .row: openRow()
    case .paragraph, .heading, .html, .cell: break
    }
  }

  mutating func close(_ block: Block) {
    switch parents[parents.count - 1].kind {
    case .paragraph, .html: page.addRows(from: &collector.text, isComplete: true)
    case .heading(let level): closeHeading(level: block.isTooLongForHeading ? nil : level)
    case .code: code.take()?.close(isPreview: previewHeight != nil && !block.isSealed, page: &page)
    case .quote, .alert, .item: page.popMargin()
    case .list(let list): if list.start == nil { bulletedListDepth -= 1 }
    case .table: table.take()?.close(page: &page, previewHeight: previewHeight)
    case .row: table?.endRow(page: &page)
    case .cell: closeCell()
    case .thematicBreak: break
    }
    (collector.base, followsFormula) = (parents.removeLast().outerLook, false)
  }

  mutating func write(_ inline: Inline) {
    if case .math(let formula) = inline, formula.isDisplay, parents.last?.kind == .paragraph {
      return write(display: formula)
    }
    if followsFormula {
      let rest: Inline? =
        switch inline {
        case .text(let text): text.utf8.allSatisfy { $0 == .space } ? nil : .text(String(text.drop { $0 == " " }))
        case .lineBreak, .softBreak: nil
        default: inline
        }
      guard let rest else { return }
      followsFormula = false
      page.requestGap()
      return write(rest)
    }
    collector.collect(inline)
    // A long paragraph's rows leave as they fill, so that what is held stays small.
    if collector.text.count > Self.heldTextLimit, case .paragraph = parents.last?.kind,
      page.width != nil || inline == .lineBreak
    {
      page.addRows(from: &collector.text, isComplete: false)
    }
  }

  mutating func write(line: CodeLine) {
    if code?.write(line, isPreview: previewHeight != nil, page: &page) != nil { return }
    collector.add(Run(line.text, style: .markup))
    collector.addBreak(isHard: true)
    page.addRows(from: &collector.text, isComplete: false)
  }

  private static let heldTextLimit = 512

  /// In a list, a gap shows where the source has one: tightness would depend on later items.
  private func needsGap(before block: Block) -> Bool {
    switch parents.last?.kind {
    case .list, .item: block.followsBlankLine
    case .table, .row: false
    default: true
    }
  }

  @inline(never) private mutating func openRow() {
    if table?.hasHeader == false { collector.base = collector.base.adding(style[.tableHeader]) }
  }

  private mutating func closeCell() {
    table?.addCell(collector.text)
    collector.text = StyledText()
  }

  private mutating func write(display formula: Inline.Math) {
    if !collector.text.isEmpty || followsFormula {
      page.addRows(from: &collector.text, isComplete: true)
      page.requestGap()
    }
    FormulaLayout.write(formula, base: collector.base, style: style, to: &page)
    followsFormula = true
  }

  private mutating func closeHeading(level: Int?) {
    let width = page.addRows(from: &collector.text, isComplete: true)
    // With no bold, only a line tells a lesser heading from text.
    guard let level, level <= 2 || style.isPlain, width > 0 else { return }
    let line = level == 1 ? style.glyphs.heavyLine : level == 2 ? style.glyphs.line : style.glyphs.dottedLine
    page.addRule(line, width: min(width, page.textWidth ?? width), look: Look(collector.base.color))
  }
}
