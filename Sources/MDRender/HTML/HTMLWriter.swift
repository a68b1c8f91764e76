import MDBytes
import StreamMarkdown

/// Writes blocks as cmark-gfm does, line end for line end.
struct HTMLWriter: BlockWriter {
  /// An open block.
  private struct Parent {
    /// What ends it, and whether that needs a line of its own.
    var closing: StaticString = ""
    var closesOnNewLine = false
    var isTightList = false
    /// Whether it is a `details` whose first child has not ended.
    var isInSummary = false
    /// Whether its last child so far is a paragraph with no tag. Only a fence of math puts another right after that.
    var endsInBareText = false
    let isRightToLeft: Bool
  }

  /// A letter further into a block than this has no say in its direction.
  private static let directionReach = 1024

  /// Behind one reference, since each draft copies the writer.
  private let boxedOptions: Boxed<HTMLOptions>
  /// See `HTMLWriter+Annotations`.
  let isAnnotated: Bool
  var markup: Markup
  /// The spans that are open, and whether each has a tag to close.
  var spans: [(inline: Inline, hasTag: Bool)] = []

  /// Whether a display formula has just ended its line, so that a break after it would leave an empty one.
  private var followsFormula = false
  private var sectionClosing: StaticString = ""
  private var isDelegated = false
  private var parents: [Parent] = []
  /// Whether the last block was opened before the words had come that decide its direction.
  private(set) var hasGuessed = false
  /// Whether words of a right-to-left script could still change that.
  private var mayTurn = false
  /// The first child of the block that was opened last, and the direction that both have.
  private var firstChild: (id: Block.ID, revision: Int, direction: TextDirection)?
  /// For each open list, the number that a browser would give its next item.
  private var numbers: [Int] = []
  private var code: Boxed<CodeMarkup>?
  private var table = (alignments: [Block.Table.Alignment?](), row: 0, column: 0)
  /// The index in `parents` of the open row.
  private var rowDepth: Int?
  /// Whether the section brought its own HTML.
  private var skipsBlocks = false

  init(options: Boxed<HTMLOptions>) {
    boxedOptions = options
    isAnnotated = options.wrappedValue.annotation != nil
    markup = Markup(showsControls: !options.wrappedValue.isUnsafe)
  }

  var options: HTMLOptions { _read { yield boxedOptions.wrappedValue } }

  func mayRewrite(startOf block: Block) -> Bool {
    if case .list(let list) = block.kind { return list.isTight }
    // An underline may still make it a heading.
    return block.kind.isParagraph
  }

  func replaces(_ block: Block) -> Bool {
    let isHosts = !options.replacements.isEmpty && options.replacements.contains { $0.matches(block.kind) }
    return isHosts || (options.drawsDiagrams && block.mayBeDiagram)
  }

  mutating func writeReplacement(of block: Block) {
    guard !skipsBlocks else { return }
    guard let replacement = options.replacements.first(where: { $0.matches(block.kind) }) else {
      return write(diagram: block)
    }
    markup.startLine()
    markup.add(trusted: replacement.render(block))
    if parents.last?.isInSummary == true { endSummary() }
    if block.kind == .cell { table.column += 1 }
    if block.kind == .row { countRow() }
  }

  mutating func open(_ section: Section) {
    if options.foldsDetails, section.step != nil, section.blocks.count > 1 { return writeFolded(call: section) }
    skipsBlocks = section.html != nil
    let isFolded = options.foldsDetails || (isAnnotated && section.isComplete)
    let tags: (opening: StaticString, closing: StaticString) =
      switch section.role {
      case .answer: section.label == nil ? ("", "") : ("<section class=\"labelled\"", "</section>\n")
      case .aside where isFolded: ("<details class=\"aside\"", "</details>\n")
      case .aside: ("<details class=\"aside\" open=\"\"", "</details>\n")
      case .note: ("<aside class=\"note\"", "</aside>\n")
      case .panel: ("<section class=\"panel\"", "</section>\n")
      }
    isDelegated = section.isDelegated
    if isDelegated { markup.add("<div class=\"subagent\">\n") }
    if let step = section.step {
      markup.add(trusted: "<aside class=\"note step step-\(step.rawValue)\"")
    } else {
      markup.add(tags.opening)
    }
    if isAnnotated { add(facts: section.facts) }
    if section.role != .answer || section.label != nil { markup.add(">\n") }
    sectionClosing = tags.closing
    if let label = section.label {
      markup.add(section.role == .aside ? "<summary>" : "<p class=\"label\">")
      markup.add(text: label)
      markup.add(section.role == .aside ? "</summary>\n" : "</p>\n")
    }
    markup.add(trusted: section.html?(options) ?? "")
  }

  private mutating func writeFolded(call section: Section) {
    let parts = [section.blocks.prefix(1), section.blocks.dropFirst()].map { blocks in
      var renderer = HTMLRenderer(options: options)
      return renderer.render(Snapshot([Section(blocks: Array(blocks))]))
    }
    skipsBlocks = true
    isDelegated = section.isDelegated
    if isDelegated { markup.add("<div class=\"subagent\">\n") }
    markup.add(trusted: "<details class=\"note step-\(section.step?.rawValue ?? "")\">\n")
    markup.add(trusted: "<summary class=\"step\">\(parts[0])</summary>\n\(parts[1])")
    sectionClosing = "</details>\n"
  }

  mutating func close(_ section: Section) {
    skipsBlocks = false
    addSectionClosing()
  }

  mutating func open(_ block: Block) {
    guard !skipsBlocks else { return }
    let kind = block.kind
    let isInTightList = parents.count > 1 && parents[parents.count - 2].isTightList
    let isBare = kind.isParagraph && (isInTightList || parents.last?.isInSummary == true)
    let outer = parents.last?.isRightToLeft ?? false
    // Unsafe HTML is cmark's, byte for byte.
    let followsOuter = options.isUnsafe || isBare || kind.isRow
    let direction = followsOuter ? nil : direction(of: block)
    if let direction {
      mayTurn = !direction.isFinal && !block.isSealed && block.range.count < Self.directionReach
      hasGuessed = mayTurn && direction.isRightToLeft != false
    }
    if isBare, parents[parents.count - 1].endsInBareText { markup.add("<br />\n") }
    if !parents.isEmpty { parents[parents.count - 1].endsInBareText = isBare }
    parents.append(Parent(isRightToLeft: direction?.isRightToLeft ?? outer))
    followsFormula = false
    guard !isBare else { return }
    markup.startLine()
    parents[parents.count - 1].closing = addOpening(of: kind)
  }

  mutating func close(_ block: Block) {
    guard !skipsBlocks else { return }
    addClosing(of: parents.removeLast())
    if parents.last?.isInSummary == true { endSummary() }
    switch block.kind {
    case .list: numbers.removeLast()
    case .code: code = nil
    case .row: countRow()
    case .cell: table.column += 1
    default: break
    }
  }

  mutating func open(span: Inline) {
    followsFormula = false
    if !skipsBlocks { _ = enter(span) }
  }

  mutating func closeSpan() {
    if let span = spans.last { leave(span.inline) }
  }

  mutating func write(_ inline: Inline) {
    guard !skipsBlocks else { return }
    if mayTurn, !hasGuessed { inline.plainText.withBytes { noteScript(of: $0) } }
    if !followsFormula || inline != .lineBreak { add(inline) }
    followsFormula = if case .math(let formula) = inline { formula.isDisplay && spans.isEmpty } else { false }
  }

  mutating func write(text: Bytes) {
    followsFormula = false
    if mayTurn { noteScript(of: text) }
    guard !skipsBlocks else { return }
    if isAnnotated { add(prose: text) } else { markup.add(text: text, in: .source) }
  }

  private mutating func direction(of block: Block) -> TextDirection {
    let known = firstChild.flatMap { $0.id == block.id && $0.revision == block.revision ? $0.direction : nil }
    let direction = known ?? block.direction
    firstChild = block.children.first.map { ($0.id, $0.revision, direction) }
    return direction
  }

  /// Hebrew and Arabic letters start with these bytes.
  private mutating func noteScript(of text: Bytes) {
    if text.contains(where: { (0xD6...0xDF).contains($0) }) { hasGuessed = true }
  }

  mutating func write(line: CodeLine) {
    guard !skipsBlocks, code?.wrappedValue.write(line.text, to: &markup) == nil else { return }
    line.text.withBytes { addRawHTML($0) }
    markup.add("\n")
  }

  mutating func write(openLine text: Bytes) {
    guard !skipsBlocks, code?.wrappedValue.write(openLine: text, to: &markup) == nil else { return }
    addRawHTML(text)
  }

  private mutating func addRawHTML(_ text: Bytes) {
    if options.isUnsafe { markup.add(trusted: text) } else { markup.add(text: text, in: .code) }
  }

  /// For a draft whose markup has been taken: what would follow if the text ended here. It leaves no trace.
  mutating func writeEnd(_ tail: DraftTail, to output: inout ByteBuffer) {
    switch tail {
    case .inline(let inline):
      let before = followsFormula
      write(inline)
      followsFormula = before
    case .line where !skipsBlocks: markup.add(code?.wrappedValue.lineEnd ?? "\n")
    default: break
    }
    if isAnnotated { markOpenEnd() }
    for span in spans.reversed() { addClosing(of: span.inline, hasTag: span.hasTag) }
    for depth in parents.indices.reversed() {
      if depth == rowDepth { addEmptyCells(from: table.column + (depth + 1 < parents.count ? 1 : 0)) }
      addClosing(of: parents[depth])
    }
    addSectionClosing()
    markup.lend(to: &output)
  }

  private mutating func write(diagram block: Block) {
    let svg = options.svg(block)
    if let svg {
      markup.startLine()
      markup.add(trusted: "<figure class=\"diagram\">\n\(svg)\n<details><summary>Source</summary>\n")
    }
    open(block)
    for line in block.shownSource { write(line: line) }
    if isAnnotated, !block.isSealed { markOpenEnd() }
    close(block)
    if svg != nil { markup.add("</details>\n</figure>\n") }
  }

  private mutating func addSectionClosing() {
    markup.add(sectionClosing)
    if isDelegated { markup.add("</div>\n") }
  }

  /// Returns what closes the block.
  private mutating func addOpening(of kind: Block.Kind) -> StaticString {
    let depth = parents.count - 1
    switch kind {
    case .paragraph: return openTag("<p", closing: "</p>\n")
    case .heading(let level): return openTag("<h\(level)", closing: Self.headingClosings[level - 1])
    case .code(let code): return open(code)
    case .html: return options.isUnsafe ? "" : openTag("<pre class=\"markup\"", closing: "</pre>\n")
    case .thematicBreak:
      markup.add("<hr />\n")
      return ""
    case .quote:
      parents[depth].closesOnNewLine = true
      return openTag("<blockquote", then: "\n", closing: "</blockquote>\n")
    case .alert(let alert):
      parents[depth].closesOnNewLine = true
      defer { markup.add(trusted: "<p class=\"alert-title\">\(alert.title)</p>\n") }
      return openTag("<blockquote class=\"alert alert-\(alert.rawValue)\"", then: "\n", closing: "</blockquote>\n")
    case .details(let isOpen):
      parents[depth].isInSummary = true
      return openTag(isOpen ? "<details open=\"\"" : "<details", then: "\n<summary>", closing: "</details>\n")
    case .list(let list):
      parents[depth].isTightList = list.isTight
      numbers.append(list.start ?? 0)
      guard let start = list.start else { return openTag("<ul", then: "\n", closing: "</ul>\n") }
      return openTag(start == 1 ? "<ol" : "<ol start=\"\(start)\"", then: "\n", closing: "</ol>\n")
    case .item(let item): return open(item)
    case .table(let table):
      self.table = (table.alignments, 0, 0)
      return openTag("<table", closing: "\n</table>\n")
    case .row:
      rowDepth = depth
      if table.row > 0 { parents[depth - 1].closing = Self.bodyClosing }
      markup.add(table.row == 0 ? "<thead>\n<tr>" : table.row == 1 ? "<tbody>\n<tr>" : "<tr>")
      return table.row == 0 ? "\n</tr>\n</thead>" : "\n</tr>"
    case .cell: return openTag(cellTag(column: table.column), closing: cellClosing)
    }
  }

  private static let headingClosings: [StaticString] = [
    "</h1>\n", "</h2>\n", "</h3>\n", "</h4>\n", "</h5>\n", "</h6>\n",
  ]
  private static let bodyClosing: StaticString = "\n</tbody>\n</table>\n"

  private mutating func endSummary() {
    parents[parents.count - 1].isInSummary = false
    parents[parents.count - 1].endsInBareText = false
    markup.add("</summary>\n")
  }

  private mutating func addClosing(of parent: Parent) {
    if parent.isInSummary { markup.add("</summary>\n") }
    if parent.closesOnNewLine { markup.startLine() }
    markup.add(parent.closing)
  }

  /// Ends the tag of the innermost block, with its direction if that differs from its parent's. Returns `closing`.
  private mutating func openTag(_ start: String, then rest: StaticString = "", closing: StaticString) -> StaticString {
    markup.add(trusted: start)
    let inner = parents[parents.count - 1].isRightToLeft
    let outer = parents.count > 1 && parents[parents.count - 2].isRightToLeft
    markup.add(inner == outer ? ">" : inner ? " dir=\"rtl\">" : " dir=\"ltr\">")
    markup.add(rest)
    return closing
  }

  private mutating func open(_ info: Block.Code) -> StaticString {
    code = Boxed(wrappedValue: CodeMarkup(info, options: options))
    markup.add("<pre")
    if isAnnotated { add(facts: info.facts) }
    let closing = openTag("", then: "<code", closing: "</code></pre>\n")
    if let language = info.language { markup.add(" class=\"language-", text: language, "\"") }
    markup.add(">")
    return closing
  }

  private mutating func open(_ item: Block.Item) -> StaticString {
    let expected = numbers[numbers.count - 1]
    numbers[numbers.count - 1] = (item.number ?? 0) + 1
    let box: StaticString =
      switch item.isChecked {
      case nil: ""
      case true?: "<input type=\"checkbox\" checked=\"\" disabled=\"\" /> "
      case false?: "<input type=\"checkbox\" disabled=\"\" /> "
      }
    let tag = item.number.flatMap { $0 == expected ? nil : "<li value=\"\($0)\"" } ?? "<li"
    return openTag(tag, then: box, closing: "</li>\n")
  }

  private var cellClosing: StaticString { table.row == 0 ? "</th>" : "</td>" }

  private func cellTag(column: Int) -> String {
    let name = table.row == 0 ? "<th" : "<td"
    return table.alignments[column].map { name + " align=\"" + $0.name + "\"" } ?? name
  }

  private mutating func addEmptyCells(from first: Int) {
    for column in table.alignments.indices.dropFirst(first) {
      markup.startLine()
      markup.add(trusted: cellTag(column: column))
      markup.add(">")
      markup.add(cellClosing)
    }
  }

  private mutating func countRow() {
    if table.row > 0 { parents[parents.count - 1].closing = Self.bodyClosing }
    table.row += 1
    table.column = 0
    rowDepth = nil
  }
}
