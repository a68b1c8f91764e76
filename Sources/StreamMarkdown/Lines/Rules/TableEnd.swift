import MDBytes

extension LineRule {
  /// Tells a table's rows from the lines that go on with its last cell, and from prose right under it.
  static let tableEnd = LineRule(name: .lenientTables, stage: .written, triggers: [.within(.table)]) { line, context in
    guard case .table(var table) = context.leaf, context.continuesContainers else { return }
    let start = context.prefix.first
    let hasPipe = line.text.contains(anyOf: "|")
    let marker = context.prefix.opened.first
    let isItem = marker != nil && marker?.kind != .quote
    if let column = table.openColumn, line.text[start] != "|", isItem || (hasPipe && marker == nil) {
      if marker?.kind == .bulletItem { line.replace(start..<start + 1, with: "•".utf8) }
      line.insert(repeatElement(UInt8(ascii: "|"), count: column + 1), at: start)
      context.readPrefix(of: line)
    } else if !hasPipe, marker == nil, table.isFramed || context.isLineWhole, isProse(line.text[start...]) {
      context.verdict = .replace([context.blankLine, line])
      return
    }
    let isOpen = table.isFramed && line.text[start] == "|" && !TableRow.endsInPipe(line.text[start...])
    table.openColumn = isOpen ? min(TableRow.separators(in: line.text, from: start).count, table.columnCount - 1) : nil
    context.leaf = .table(table)
  }

  /// Any other line with no pipe starts a block, and so ends the table by itself.
  private static func isProse(_ text: ArraySlice<UInt8>) -> Bool {
    let isBlock = text.first == UInt8(ascii: "#") || Fence(text) != nil
    return !isBlock && text.contains { $0.isAlphanumeric || $0 >= 0x80 }
  }
}
