import MDBytes
import MDRender

/// The rows in a range of the text storage, each with only the text that lies in it.
struct Selection {
  private(set) var rows: [Row] = []
  /// The header of the table that it starts in, if it starts below that.
  private(set) var missingHeader: Row?
  /// Whether it is only some words of one paragraph or cell, which are copied without what they stand in.
  private(set) var isPhrase = false

  init(_ range: Range<Int>, in presentation: Presentation) {
    let indices = presentation.rowRange(overlapping: range)
    for index in indices {
      var row = presentation.rows[index]
      guard row.content.role != .status else { continue }
      let start = presentation.textOffset(ofRow: index) + row.markerLength
      let length = row.body.length
      row.body = RowText(row.runs.clipped(to: range.lowerBound - start..<range.upperBound - start))
      rows.append(row)
      isPhrase = indices.count == 1 && row.body.length < length && Set(row.runs.map { $0.column }).count <= 1
    }
    guard rows.first?.content == .tableRow(isHeader: false), let table = rows[0].containers.last else { return }
    missingHeader = presentation.rows[presentation.rowRange(of: table, around: indices.lowerBound).lowerBound]
  }

  /// The rows of a message that are its own words.
  init(answerOf id: String, in presentation: Presentation) {
    rows = presentation.rows[presentation.rowRange(ofMessage: id)].filter(\.isAnswer)
  }

  var plainText: String {
    // A block of code that is copied by itself has no indent.
    let isOnlyCode = rows.allSatisfy { $0.content.role == .code }
    var lines: [String] = []
    for row in rows where row.isInStorage {
      if row.followsGap, !lines.isEmpty { lines.append("") }
      let text = row.runs.map { $0.style.contains(.footnote) ? "[\($0.text)]" : $0.text }.joined()
      let isCode = row.content.role == .code
      guard !isOnlyCode else {
        if case .codeLine = row.content { lines.append(text) }
        continue
      }
      let depth = isPhrase ? 0 : row.format.listDepth
      let marker = isPhrase ? nil : row.marker
      let pieces = isCode ? [text] : text.replacing(scalar: "\u{2028}", with: "\n").lines
      lines.append(indent(marker == nil ? depth : depth - 1) + (marker.map { $0 + " " } ?? "") + pieces[0])
      lines += pieces.dropFirst().map { indent(depth) + $0 }
    }
    return lines.joined(separator: "\n")
  }

  var tsv: String {
    rows.filter { !$0.cells.isEmpty }.map { $0.cells.map(Self.field).joined(separator: "\t") + "\n" }.joined()
  }

  private func indent(_ depth: Int) -> String { String(repeating: "  ", count: depth) }

  private static func field(of cell: [Run]) -> String {
    var text = cell.map { $0.text }.joined().replacing(scalar: "\u{2028}", with: " ")
    // A spreadsheet would run a formula. A signed number is none.
    let isNumber = text.utf8.dropFirst().allSatisfy { $0.isDigit || $0.isAny(of: ".,% ") }
    if text.utf8.first?.isAny(of: isNumber ? "=@" : "=@+-") == true { text = "'" + text }
    return text.hasPrefix("\"") ? "\"" + text.replacing(scalar: "\"", with: "\"\"") + "\"" : text
  }
}

extension Row {
  fileprivate var isAnswer: Bool {
    let isAside =
      containers.contains { $0.kind == .reasoning || $0.kind == .sources } || format.author?.isSubagent == true
    let namesAuthor = content == .title && format.alert == nil
    return !isAside && !namesAuthor
      && ![.toolCall, .card, .handoff, .note, .status, .attachment].contains(content.role)
  }
}

extension Sequence<Run> {
  fileprivate func clipped(to range: Range<Int>) -> [Run] {
    var offset = 0
    return compactMap { run in
      let start = offset
      offset += run.text.utf16Count
      guard range.overlaps(start..<offset) else { return nil }
      guard !run.standsForOneThing else { return run }
      var position = start
      let kept = run.text.filter { character in
        defer { position += character.utf16.count }
        return range.overlaps(position..<position + character.utf16.count)
      }
      return run.with(text: kept)
    }
  }
}
