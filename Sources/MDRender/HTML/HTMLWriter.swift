import StreamMarkdown

/// Writes blocks as cmark-gfm does, line end for line end.
struct HTMLWriter: BlockWriter, Sendable {
  let options: HTMLOptions
  var markup: Markup
  /// The spans that are open, and whether each has a tag to close.
  var spans: [(inline: Inline, hasTag: Bool)] = []

  /// Whether a display formula has just ended its line, so that a break after it would leave an empty one.
  var followsFormula = false

  /// Where in the markup the last line of code ends.
  private(set) var endOfLastLine = 0

  private var parents: [(kind: Block.Kind, isRightToLeft: Bool)] = []
  /// For each open list, the number that a browser would give its next item.
  private var numbers: [Int] = []
  private var code: CodeRuns?
  private var table = (alignments: [Block.Table.Alignment?](), row: 0, column: 0)
  /// Whether the section brought its own HTML.
  private var skipsBlocks = false

  init(options: HTMLOptions) {
    self.options = options
    markup = Markup(showsControls: !options.isUnsafe)
  }

  func waits(at block: Block) -> Bool {
    if case .list(let list) = block.kind { return list.isTight }
    // An underline may still make it a heading.
    return block.kind == .paragraph
  }

  func replaces(_ block: Block) -> Bool { options.replacements.contains { $0.matches(block.kind) } }

  mutating func writeReplacement(of block: Block) {
    guard !skipsBlocks else { return }
    markup.startLine()
    markup.add(trusted: options.replacements.first { $0.matches(block.kind) }?.render(block) ?? "")
    if block.kind == .cell { table.column += 1 }
    if block.kind == .row { table.row += 1 }
  }

  mutating func open(_ section: Section) {
    skipsBlocks = section.html != nil
    switch section.role {
    case .answer: if section.label != nil { markup.add("<section class=\"labelled\">\n") }
    case .aside: markup.add("<details class=\"aside\" open=\"\">\n")
    case .note: markup.add("<aside class=\"note\">\n")
    case .panel: markup.add("<section class=\"panel\">\n")
    }
    if let label = section.label {
      markup.add(section.role == .aside ? "<summary>" : "<p class=\"label\">")
      markup.add(text: label)
      markup.add(section.role == .aside ? "</summary>\n" : "</p>\n")
    }
    markup.add(trusted: section.html?(options) ?? "")
  }

  mutating func close(_ section: Section) {
    skipsBlocks = false
    switch section.role {
    case .answer: if section.label != nil { markup.add("</section>\n") }
    case .aside: markup.add("</details>\n")
    case .note: markup.add("</aside>\n")
    case .panel: markup.add("</section>\n")
    }
  }

  mutating func open(_ block: Block) {
    guard !skipsBlocks else { return }
    let isBare = block.kind == .paragraph && isInTightItem
    let outer = parents.last?.isRightToLeft ?? false
    // Unsafe HTML is cmark's, byte for byte.
    let followsOuter = options.isUnsafe || isBare || block.kind == .row
    parents.append((block.kind, followsOuter ? outer : block.isRightToLeft ?? outer))
    followsFormula = false
    guard !isBare else { return }
    markup.startLine()
    switch block.kind {
    case .paragraph: openTag("<p")
    case .heading(let level): openTag("<h\(level)")
    case .code(let code): open(code)
    case .html: if !options.isUnsafe { openTag("<pre class=\"markup\"") }
    case .thematicBreak: markup.add("<hr />\n")
    case .quote: openTag("<blockquote", then: "\n")
    case .alert(let alert):
      openTag("<blockquote class=\"alert alert-\(alert)\"", then: "\n")
      markup.add(trusted: "<p class=\"alert-title\">\(alert.title)</p>\n")
    case .list(let list):
      numbers.append(list.start ?? 0)
      openTag(list.start.map { $0 == 1 ? "<ol" : "<ol start=\"\($0)\"" } ?? "<ul", then: "\n")
    case .item(let item): open(item)
    case .table(let table):
      self.table = (table.alignments, 0, 0)
      openTag("<table")
    case .row: markup.add(table.row == 0 ? "<thead>\n<tr>" : table.row == 1 ? "<tbody>\n<tr>" : "<tr>")
    case .cell: openCell()
    }
  }

  mutating func close(_ block: Block) {
    guard !skipsBlocks else { return }
    switch parents.removeLast().kind {
    case .paragraph: if !isInTightItem { markup.add("</p>\n") }
    case .heading(let level): markup.add(trusted: "</h\(level)>\n")
    case .code: markup.add("</code></pre>\n")
    case .html: if !options.isUnsafe { markup.add("</pre>\n") }
    case .thematicBreak: break
    case .quote, .alert:
      markup.startLine()
      markup.add("</blockquote>\n")
    case .list(let list):
      numbers.removeLast()
      markup.add(list.start == nil ? "</ul>\n" : "</ol>\n")
    case .item: markup.add("</li>\n")
    case .table: markup.add(table.row > 1 ? "\n</tbody>\n</table>\n" : "\n</table>\n")
    case .row:
      markup.add(table.row == 0 ? "\n</tr>\n</thead>" : "\n</tr>")
      (table.row, table.column) = (table.row + 1, 0)
    case .cell:
      markup.add(table.row == 0 ? "</th>" : "</td>")
      table.column += 1
    }
  }

  mutating func write(_ inline: Inline) {
    guard !skipsBlocks else { return }
    if !followsFormula || inline != .lineBreak { add(inline) }
    followsFormula = if case .math(let formula) = inline { formula.isDisplay } else { false }
  }

  mutating func write(line: CodeLine) {
    guard !skipsBlocks else { return }
    if parents.last?.kind != .html, var runs = code.take() {
      runs.forEachPiece(of: line.text) { text, kind in
        if let kind { markup.add(trusted: "<span class=\"tok-\(kind.rawValue)\">") }
        markup.add(text: String(decoding: text, as: UTF8.self), in: .code)
        if kind != nil { markup.add("</span>") }
      }
      code = runs
    } else if options.isUnsafe {
      markup.add(trusted: line.text)
    } else {
      markup.add(text: line.text, in: .code)
    }
    endOfLastLine = markup.bytes.count
    markup.add("\n")
  }

  private var isInTightItem: Bool {
    guard parents.count >= 2, case .list(let list) = parents[parents.count - 2].kind else { return false }
    return list.isTight
  }

  /// Ends the tag of the innermost block, with its direction if that differs from its parent's.
  private mutating func openTag(_ start: String, then rest: StaticString = "") {
    markup.add(trusted: start)
    let (inner, outer) = (parents[parents.count - 1].isRightToLeft, parents.dropLast().last?.isRightToLeft ?? false)
    markup.add(inner == outer ? ">" : inner ? " dir=\"rtl\">" : " dir=\"ltr\">")
    markup.add(rest)
  }

  private mutating func open(_ info: Block.Code) {
    code = CodeRuns(info, highlighter: options.highlighter)
    openTag("<pre")
    guard let language = info.language else { return markup.add("<code>") }
    markup.add("<code class=\"language-")
    markup.add(text: language)
    markup.add("\">")
  }

  private mutating func open(_ item: Block.Item) {
    let expected = numbers[numbers.count - 1]
    openTag(item.number.flatMap { $0 == expected ? nil : "<li value=\"\($0)\"" } ?? "<li")
    numbers[numbers.count - 1] = (item.number ?? 0) + 1
    guard let isChecked = item.isChecked else { return }
    markup.add(
      isChecked
        ? "<input type=\"checkbox\" checked=\"\" disabled=\"\" /> " : "<input type=\"checkbox\" disabled=\"\" /> ")
  }

  private mutating func openCell() {
    let alignment = table.alignments[table.column].map { $0 == .left ? "left" : $0 == .right ? "right" : "center" }
    openTag((table.row == 0 ? "<th" : "<td") + (alignment.map { " align=\"\($0)\"" } ?? ""))
  }
}
