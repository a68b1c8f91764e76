import StreamMarkdown

/// Writes blocks as cmark-gfm does, line end for line end.
struct HTMLWriter: BlockWriter, Sendable {
  let options: HTMLOptions
  var markup: Markup
  /// The spans that are open, and whether each has a tag to close.
  var spans: [(inline: Inline, hasTag: Bool)] = []

  /// The kinds of the open blocks.
  private var parents: [Block.Kind] = []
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
    parents.append(block.kind)
    guard !isBare else { return }
    markup.startLine()
    switch block.kind {
    case .paragraph: markup.add("<p>")
    case .heading(let level): markup.add(trusted: "<h\(level)>")
    case .code(let code): open(code)
    case .html: if !options.isUnsafe { markup.add("<pre class=\"markup\">") }
    case .thematicBreak: markup.add("<hr />\n")
    case .quote: markup.add("<blockquote>\n")
    case .list(let list): open(list)
    case .item(let item): open(item)
    case .table(let table):
      self.table = (table.alignments, 0, 0)
      markup.add("<table>")
    case .row: markup.add(table.row == 0 ? "<thead>\n<tr>" : table.row == 1 ? "<tbody>\n<tr>" : "<tr>")
    case .cell: openCell()
    }
  }

  mutating func close(_ block: Block) {
    guard !skipsBlocks else { return }
    switch parents.removeLast() {
    case .paragraph: if !isInTightItem { markup.add("</p>\n") }
    case .heading(let level): markup.add(trusted: "</h\(level)>\n")
    case .code: markup.add("</code></pre>\n")
    case .html: if !options.isUnsafe { markup.add("</pre>\n") }
    case .thematicBreak: break
    case .quote:
      markup.startLine()
      markup.add("</blockquote>\n")
    case .list(let list): markup.add(list.start == nil ? "</ul>\n" : "</ol>\n")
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
    if !skipsBlocks { add(inline) }
  }

  mutating func write(line: String) {
    guard !skipsBlocks else { return }
    if parents.last == .html, options.isUnsafe { markup.add(trusted: line) } else { markup.add(text: line, in: .code) }
    markup.add("\n")
  }

  private var isInTightItem: Bool {
    guard parents.count >= 2, case .list(let list) = parents[parents.count - 2] else { return false }
    return list.isTight
  }

  private mutating func open(_ code: Block.Code) {
    guard let language = code.language else { return markup.add("<pre><code>") }
    markup.add("<pre><code class=\"language-")
    markup.add(text: language)
    markup.add("\">")
  }

  private mutating func open(_ list: Block.List) {
    guard let start = list.start else { return markup.add("<ul>\n") }
    markup.add(trusted: start == 1 ? "<ol>\n" : "<ol start=\"\(start)\">\n")
  }

  private mutating func open(_ item: Block.Item) {
    markup.add("<li>")
    guard let isChecked = item.isChecked else { return }
    markup.add(
      isChecked
        ? "<input type=\"checkbox\" checked=\"\" disabled=\"\" /> " : "<input type=\"checkbox\" disabled=\"\" /> ")
  }

  private mutating func openCell() {
    markup.add(table.row == 0 ? "<th" : "<td")
    switch table.alignments[table.column] {
    case .left: markup.add(" align=\"left\">")
    case .center: markup.add(" align=\"center\">")
    case .right: markup.add(" align=\"right\">")
    case nil: markup.add(">")
    }
  }
}
