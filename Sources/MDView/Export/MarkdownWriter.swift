import MDBytes
import MDRender
import StreamMarkdown

/// Writes rows as the blocks of a markdown text.
struct MarkdownWriter {
  private let reader: RunReader
  private var lines: [String] = []
  /// The containers that the last row was in, each with what a line starts with to stay in it.
  private var open: [(container: Container, prefix: String)] = []
  /// What the next line starts with, if it opens containers.
  private var opening: String?

  static func markdown(of selection: Selection, reader: RunReader) -> String {
    if selection.isPhrase, let row = selection.rows.first, row.content.role != .code {
      return InlineWriter.markdown(of: Array(row.runs), in: .paragraph, reader: reader)
    }
    var writer = MarkdownWriter(reader: reader)
    var rest = ((selection.missingHeader.map { [$0] } ?? []) + selection.rows)[...]
    while let first = rest.first {
      let isCode = first.content.role == .code
      let block = isCode ? rest.prefix { $0.containers.last == first.containers.last } : rest.prefix(1)
      writer.enter(containersOf: first)
      if isCode { writer.write(code: block) } else { writer.write(first) }
      rest = rest.dropFirst(block.count)
    }
    return writer.lines.map { $0 + "\n" }.joined()
  }

  private var prefix: String { open.map { $0.prefix }.joined() }

  private mutating func add(_ line: String) {
    let start = opening.take() ?? (line.isEmpty ? String(prefix.reversed().drop { $0 == " " }.reversed()) : prefix)
    lines.append(start + line)
  }

  private mutating func enter(containersOf row: Row) {
    let keptCount = zip(open, row.containers).prefix { $0.container == $1 }.count { _ in true }
    let new = row.containers.dropFirst(keptCount)
    let isInTable = new.isEmpty && !row.cells.isEmpty
    // Right under a numbered item, a new list would be read as its child.
    let followsList = open.dropFirst(keptCount).first?.container.kind == .list
    let isTight = !row.followsGap && !followsList && Self.interruptsParagraph(new, isEmpty: row.runs.isEmpty)
    open.removeSubrange(keptCount...)
    if !lines.isEmpty, !isInTable, !isTight {
      add("")
    }
    for container in new {
      let hasBox = if case .item(let item, _, _) = container.kind { item.isChecked != nil } else { false }
      // cmark finds a box only after the first marker of a line, and only text may follow it there.
      if hasBox, opening ?? prefix != prefix { add("") }
      let start = opening ?? prefix
      let (marker, continuation) = Self.markers(of: container.kind)
      open.append((container, continuation))
      opening = start + marker
      if hasBox, container != new.last || row.content != .paragraph { add("") }
      if case .alert(let alert) = container.kind { add("[!\(alert.rawValue.uppercased())]") }
    }
  }

  /// Whether a line that opens these containers needs no blank line before it.
  private static func interruptsParagraph(_ containers: ArraySlice<Container>, isEmpty: Bool) -> Bool {
    switch containers.first?.kind {
    case .item, .code: return true
    case .list:
      guard case .item(let item, _, _) = containers.dropFirst().first?.kind else { return false }
      return !isEmpty && item.number ?? 1 == 1
    default: return false
    }
  }

  private static func markers(of kind: Container.Kind) -> (first: String, rest: String) {
    switch kind {
    case .quote, .alert: return ("> ", "> ")
    case .item(let item, _, _):
      let marker = item.number.map { "\($0). " } ?? "- "
      return (marker + (item.isChecked.map { $0 ? "[x] " : "[ ] " } ?? ""), String(repeating: " ", count: marker.count))
    default: return ("", "")
    }
  }

  private mutating func write(code rows: ArraySlice<Row>) {
    let code = rows.compactMap { if case .codeLine = $0.content { $0.text } else { nil } }
    let fence = String(repeating: "`", count: max(3, 1 + (code.map { $0.longestRunOfBackticks }.max() ?? 0)))
    let language = (rows.first?.format.language ?? "").filter { $0 != "`" }
    // A fence with this label would be read as a formula. An entity hides it from that rule.
    add(fence + (language.lowercased() == "math" ? "&#109;ath" : language))
    for line in code { add(line) }
    add(fence)
  }

  private mutating func write(_ row: Row) {
    switch row.content {
    case .rule: add("___")
    case .title where row.format.alert != nil: break
    case .title: write(row.runs.map { Run($0.text, style: .strong) }, in: .paragraph)
    case .heading(let level):
      add(
        String(repeating: "#", count: level) + " "
          + InlineWriter.markdown(of: Array(row.runs), in: .heading, reader: reader))
    case .tableRow(let isHeader):
      add(cells: row.cells.map { InlineWriter.markdown(of: $0, in: .cell, reader: reader) })
      if isHeader { add(cells: row.format.alignments.map(Self.delimiter)) }
    default: write(Array(row.runs), in: .paragraph)
    }
  }

  private mutating func write(_ runs: [Run], in place: RunReader.Place) {
    for line in InlineWriter.markdown(of: runs, in: place, reader: reader).lines { add(line) }
  }

  private mutating func add(cells: [String]) {
    add("| " + cells.joined(separator: " | ") + " |")
  }

  private static func delimiter(for alignment: Block.Table.Alignment?) -> String {
    switch alignment {
    case nil: "---"
    case .left: ":--"
    case .center: ":-:"
    case .right: "--:"
    }
  }
}
