import MDDiagram
import MDRender

extension Presentation {
  /// What a screen reader says of a row.
  public struct Accessibility: Hashable, Sendable {
    /// Its words, with formulas spoken, and each cell after its column's header.
    public let label: String
    /// What it is and where it stands, such as "Heading level 2" or "2 of 5". Empty for plain text.
    public let description: String
    /// For moving from heading to heading.
    public let headingLevel: Int?
  }

  /// Ask when the row is read: its description may change with later rows, as a list grows.
  ///
  /// - Complexity: O(the size of the row + log n).
  public func accessibility(ofRowAt index: Int) -> Accessibility {
    let row = rows[index]
    let phrases = row.openedContainers.flatMap { self.phrases(opening: $0, at: index) } + row.phrases
    return Accessibility(
      label: label(ofRowAt: index), description: phrases.map(options.translate).joined(separator: ", "),
      headingLevel: row.format.headingLevel)
  }

  private func label(ofRowAt index: Int) -> String {
    if let drawing = rows[index].drawing { return drawing.alternative }
    let row = rows[index]
    guard row.content == .tableRow(isHeader: false), let table = row.containers.last else {
      return row.spokenText(options)
    }
    let header = rows[rowRange(of: table, around: index).lowerBound]
    return zip(header.cells, row.cells).filter { !$1.isEmpty }.map { title, cell in
      (title.isEmpty ? "" : title.spoken(options) + ": ") + cell.spoken(options)
    }.joined(separator: ", ")
  }

  private func phrases(opening container: Container, at index: Int) -> [Phrase] {
    switch container.kind {
    case .quote: return [.quote]
    case .user: return [.user]
    case .table(let alignments):
      return [.table(rowCount: rowRange(of: container, around: index).count, columnCount: alignments.count)]
    case .item(let item, let position, _):
      let depth = rows[index].containers.firstIndex(of: container) ?? 0
      let list = rowRange(of: rows[index].containers[max(0, depth - 1)], around: index)
      guard case .item(_, let count, _) = rows[list.upperBound - 1].containers.dropFirst(depth).first?.kind else {
        return []
      }
      return [.outOf(String(position), count)] + (item.isChecked.map { [.task(isChecked: $0)] } ?? [])
    default: return []
    }
  }
}

extension Row {
  /// What it is, if its words do not say.
  var phrases: [Presentation.Phrase] {
    switch content {
    case .heading(let level): [.heading(level: level)]
    case .codeHeader(let language): [.code(language: language)]
    case .rule: [.separator]
    default: []
    }
  }

  func spokenText(_ options: Presentation.Options) -> String {
    if case .card = content, let facts = facts(options) { return facts.joined(separator: ". ") }
    guard case .tableRow = content else { return runs.spoken(options) }
    return cells.filter { !$0.isEmpty }.map { $0.spoken(options) }.joined(separator: ", ")
  }
}

extension Sequence<Run> {
  func spoken(_ options: Presentation.Options) -> String {
    filter { !$0.style.contains(.marker) }.map { run in
      run.tex.map { SpokenMath(options: options).words(of: $0) } ?? run.text.replacing(scalar: "\u{2028}", with: " ")
    }.joined()
  }
}
