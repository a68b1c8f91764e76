import MDView

/// The stretch of a presentation's rows that has widgets. An edit outside it only moves it.
@MainActor final class RowWindow {
  let tree: RowTree
  private var start = 0

  init(in context: RowContext) {
    tree = RowTree(in: context)
  }

  /// Among all the rows.
  var range: Range<Int> { start..<start + tree.rows.count }

  /// A row that comes at either edge stays outside, since thousands may follow it.
  func apply(_ edit: Presentation.RowEdit) {
    let index = edit.index - start
    let isInside = range.contains(edit.index)
    switch edit.kind {
    case .insert where isInside && index > 0: tree.insert(edit.row, at: index)
    case .insert where isInside || index < 0: start += 1
    case .update where isInside: tree.update(edit.row, at: index)
    case .remove where isInside: tree.remove(at: index)
    case .remove where index < 0: start -= 1
    default: break
    }
  }

  /// Gives widgets to these rows, and to the rest of the blocks at their edges. Those that it has already stay.
  func move(to wanted: Range<Int>, of presentation: Presentation) {
    let rows = presentation.rows
    let new = Self.wholeBlocks(wanted, of: rows)
    while !range.isEmpty, range.upperBound > new.upperBound { tree.remove(at: range.count - 1) }
    while !range.isEmpty, start < new.lowerBound {
      tree.remove(at: 0)
      start += 1
    }
    if range.isEmpty { start = new.lowerBound }
    for index in new.lowerBound..<start { tree.insert(rows[index], at: index - new.lowerBound) }
    start = new.lowerBound
    for index in range.upperBound..<new.upperBound { tree.insert(rows[index], at: index - start) }
    tree.finishEdits { presentation.accessibility(ofRowAt: start + $0) }
  }

  static func wholeBlocks(_ wanted: Range<Int>, of rows: Presentation.Rows) -> Range<Int> {
    let range = wanted.clamped(to: rows.indices)
    let lower = (0...range.lowerBound).last { $0 == rows.endIndex || rows[$0].canStartWindow }
    let upper = (range.upperBound..<rows.endIndex).first { rows[$0].canStartWindow }
    return (lower ?? 0)..<(upper ?? rows.endIndex)
  }
}

extension Row {
  /// A list looks the same without its other items. A table or a bubble would change its width.
  fileprivate var canStartWindow: Bool { containers.dropLast(openedContainers.count).allSatisfy { $0.kind == .list } }
}
