import MDBytes
import MDDiagram
import MDRender
import StreamMarkdown

/// Writes blocks as rows.
struct RowWriter: BlockWriter {
  /// The block whose text is being written.
  struct Leaf {
    let id: Block.ID
    var content: Row.Content
    let sourceOffset: Int
    var rowCount = 0
  }

  /// The rows that have ended, until they are taken.
  var rows: [Row] = []
  /// The code blocks that have ended since their headers were written, until they are taken.
  var endedCode: [(sourceOffset: Int, state: Row.State)] = []
  /// See `MarkdownStream.cutOffset`.
  var cutOffset: Int?

  @Boxed var options: Presentation.Options
  var maker: RunMaker
  /// The row that text is added to.
  var current: Row?
  /// What that row was, if the last piece of code has changed the colours of its earlier text.
  var rewrittenRow: Row?
  var leaf: Leaf?
  var spans = OpenSpans()
  var column: Int?

  private let partID: Row.ID
  private var containers: [Container] = []
  /// How many of them have had no row yet.
  private var openedCount = 0
  private var followsGap = true
  private var followsTitle = false
  /// For each open list, how many items it has had.
  private var itemCounts: [Int] = []
  private var code: Boxed<CodeRuns>?
  /// Whether the open code block was sealed when its header was written.
  private var wasCodeSealed = false
  /// That of the open table's header, which all its rows follow.
  private var isTableRightToLeft: Bool?
  /// The title of the whole part, if it has one.
  private var title: String?

  /// - Parameter frame: What all the rows lie in, and the title that opens it.
  init(partID: Row.ID, frame: (kind: Container.Kind, title: String?)?, options: Boxed<Presentation.Options>) {
    self.partID = partID
    _options = options
    maker = options.wrappedValue.runMaker
    guard let frame else { return }
    containers = [Container(id: partID, kind: frame.kind)]
    openedCount = 1
    title = frame.title
  }

  /// For writing again the block that this is the first row of.
  init(rewriting row: Row, options: Boxed<Presentation.Options>) {
    self.init(partID: row.id, frame: nil, options: options)
    containers = row.containers
    openedCount = row.head.openedCount
    isTableRightToLeft = row.head.isRightToLeft
  }

  /// Writes a paragraph, a heading, a table's row or a block that is kept whole.
  mutating func write(whole block: Block) {
    guard !replaces(block) else { return writeReplacement(of: block) }
    open(block)
    for cell in block.children { write(whole: cell) }
    for inline in block.inlines { write(inline) }
    close(block)
  }

  mutating func open(_ section: Section) {
    guard let title else { return }
    addRow(.title, id: partID, runs: [Run(title)], at: -1)
  }

  mutating func close(_ section: Section) {}

  mutating func open(_ block: Block) {
    switch block.kind {
    case .paragraph: openLeaf(block, as: .paragraph)
    case .heading(let level): openLeaf(block, as: .heading(level: level))
    case .code(let info): openCode(block, info: info)
    case .html: openCode(block, info: Block.Code(info: "html"))
    case .thematicBreak:
      noteGap(before: block)
      addRow(.rule, id: id(of: block.id), runs: [Run("⸻", style: .marker)], at: block.range.lowerBound)
    case .quote: push(.quote, for: block)
    case .details: noteGap(before: block)
    case .alert(let alert):
      push(.alert(alert), for: block)
      addRow(.title, id: id(of: block.id), runs: [Run(options.translate(.alert(alert)))], at: block.range.lowerBound)
    case .list:
      push(.list, for: block)
      itemCounts.append(0)
    case .item(let item):
      let position = (itemCounts.popLast() ?? 0) + 1
      let marker = Glyphs.unicode.marker(of: item, depth: itemCounts.count)
      itemCounts.append(position)
      push(.item(item, position: position, marker: marker), for: block)
    case .table(let table): push(.table(alignments: table.alignments), for: block)
    case .row:
      leaf = Leaf(id: block.id, content: .tableRow(isHeader: openedCount > 0), sourceOffset: block.range.lowerBound)
      startRow()
    case .cell:
      if column != nil { current?.body.append(whole: Run("\t", style: .marker)) }
      column = column.map { $0 + 1 } ?? 0
    }
  }

  mutating func close(_ block: Block) {
    switch block.kind {
    case .paragraph, .heading, .row: closeLeaf(block)
    case .code, .html:
      if code.take() != nil, !wasCodeSealed { endedCode.append((block.range.lowerBound, state(of: block))) }
      leaf = nil
      pop(block)
    case .list:
      itemCounts.removeLast()
      pop(block)
    case .table:
      isTableRightToLeft = nil
      pop(block)
    case .quote, .alert, .item: pop(block)
    case .cell: spans.breakCount = 0
    case .thematicBreak, .details: break
    }
  }

  mutating func write(line: CodeLine) {
    startCodeLine()
    code?.wrappedValue.forEachPiece(of: line.text) { current?.body.append(RunMaker.run(ofCode: $0, token: $1)) }
    endRow()
  }

  mutating func write(openLine text: Bytes) {
    if current == nil { startCodeLine() }
    guard let pieces = code?.wrappedValue.extendOpenLine(by: text) else { return }
    rewrittenRow = pieces.startsAnew ? current : nil
    if pieces.startsAnew { current?.clearBody() }
    pieces.forEachPiece { current?.body.append(RunMaker.run(ofCode: $0, token: $1)) }
  }

  func replaces(_ block: Block) -> Bool {
    if options.drawsDiagrams, block.mayBeDiagram { return true }
    guard let keepsWhole = options.keepsWhole else { return false }
    switch block.kind {
    case .item, .row, .cell: return false
    default: return keepsWhole(block.kind)
    }
  }

  mutating func writeReplacement(of block: Block) {
    noteGap(before: block)
    let isDiagram = options.drawsDiagrams && block.mayBeDiagram
    let shown = isDiagram && !block.isSealed ? Block(block.kind, lines: block.shownSource) : block
    addRow(.block(block), id: id(of: block.id), runs: options.runs(of: [shown]), at: block.range.lowerBound)
    if isDiagram { rows[rows.count - 1].head.drawing = block.diagram?.drawing }
    rows[rows.count - 1].state = state(of: block)
  }

  /// Adds the rows that a frame ends in, and that the next one writes anew.
  mutating func addLastRows(ending tail: DraftTail, to output: inout [Row]) {
    guard let inline = tail.inline else {
      if let current { output.append(current) }
      return
    }
    var copy = self
    copy.write(inline)
    copy.endRow()
    output += copy.rows
  }

  private mutating func startCodeLine() {
    let number = leaf?.rowCount ?? 0
    leaf?.content = .codeLine(number: number)
    startRow()
  }

  /// Starts the next row of the leaf.
  mutating func startRow(as content: Row.Content? = nil) {
    guard let open = leaf else { return }
    var id = id(of: open.id)
    id.ordinal = open.rowCount
    leaf?.rowCount += 1
    // The rows of a paragraph stand apart, since formulas and images part them.
    if open.rowCount > 0, code == nil { followsGap = true }
    current = Row(head(content ?? open.content, id: id, at: open.sourceOffset))
  }

  mutating func endRow(as state: Row.State = .complete) {
    current?.state = state
    if let row = current.take() { rows.append(row) }
    spans.breakCount = 0
    spans.endsRow = false
  }

  private func id(of block: Block.ID) -> Row.ID { Row.ID(message: partID.message, part: partID.part, block: block) }

  private func state(of block: Block) -> Row.State {
    guard block.isSealed else { return .growing }
    return block.range.lowerBound >= cutOffset ?? .max ? .cutOff : .complete
  }

  private mutating func head(_ content: Row.Content, id: Row.ID, at sourceOffset: Int) -> Row.Head {
    defer {
      openedCount = 0
      followsGap = false
      followsTitle = content == .title
    }
    return Row.Head(
      id: id, content: content, containers: containers, openedCount: openedCount, followsGap: followsGap,
      isRightToLeft: isTableRightToLeft, sourceOffset: sourceOffset, marker: marker)
  }

  /// That of the next row.
  private var marker: String? {
    guard openedCount > 0 else { return nil }
    let markers = containers.suffix(openedCount).compactMap {
      if case .item(_, _, let marker) = $0.kind { marker } else { nil }
    }
    return markers.isEmpty ? nil : markers.joined(separator: " ")
  }

  private mutating func addRow(_ content: Row.Content, id: Row.ID, runs: [Run], at sourceOffset: Int) {
    rows.append(Row(head(content, id: id, at: sourceOffset), body: RowText(runs)))
  }

  /// In a list, a gap shows where the source has one: tightness would depend on later items.
  private mutating func noteGap(before block: Block) {
    guard openedCount == 0 else { return }
    switch containers.last?.kind {
    case .list, .item: followsGap = block.followsBlankLine
    default: followsGap = !followsTitle
    }
  }

  private mutating func push(_ kind: Container.Kind, for block: Block) {
    noteGap(before: block)
    containers.append(Container(id: id(of: block.id), kind: kind))
    openedCount += 1
  }

  private mutating func pop(_ block: Block) {
    if openedCount > 0 { addRow(.paragraph, id: id(of: block.id), runs: [], at: block.range.lowerBound) }
    containers.removeLast()
    followsTitle = false
  }

  private mutating func openLeaf(_ block: Block, as content: Row.Content) {
    noteGap(before: block)
    leaf = Leaf(id: block.id, content: content, sourceOffset: block.range.lowerBound)
  }

  private mutating func closeLeaf(_ block: Block) {
    if leaf?.rowCount == 0 { startRow() }
    // The start of a long paragraph is written before an underline makes it a heading.
    if case .heading(let level) = block.kind, !spans.endsRow { current?.head.content = .heading(level: level) }
    if block.kind == .row { isTableRightToLeft = current?.isRightToLeft }
    endRow(as: state(of: block))
    leaf = nil
    column = nil
  }

  private mutating func openCode(_ block: Block, info: Block.Code) {
    let language = info.language?.withVisibleControls
    push(.code(language: language), for: block)
    code = Boxed(wrappedValue: CodeRuns(info, highlighter: options.highlighter))
    wasCodeSealed = block.isSealed
    leaf = Leaf(id: block.id, content: .codeHeader(language: language), sourceOffset: block.range.lowerBound)
    startRow()
    endRow(as: state(of: block))
  }
}
