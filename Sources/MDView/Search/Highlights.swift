import MDRender

/// The hits of a search. They are laid over the rows as those are read, so that following a text need not know of them.
struct Highlights: Sendable {
  private struct Mark: Equatable {
    let range: Range<Int>
    let style: Run.Style
  }

  /// Those of a row are in order.
  private var marks: [Row.ID: [Mark]] = [:]

  init(_ hits: [Presentation.Hit] = [], current: Int? = nil) {
    for (index, hit) in hits.enumerated().sorted(by: { $0.element.range.lowerBound < $1.element.range.lowerBound }) {
      marks[hit.row, default: []].append(
        Mark(range: hit.range, style: index == current ? [.match, .currentMatch] : .match))
    }
  }

  var isEmpty: Bool { marks.isEmpty }

  func rows(differingFrom other: Highlights) -> Set<Row.ID> {
    Set(marks.keys).union(other.marks.keys).filter { marks[$0] != other.marks[$0] }
  }

  func applied(to row: Row) -> Row {
    guard !isEmpty, let marks = marks[row.id] else { return row }
    var marked = row
    marked.head.isRightToLeft = row.isRightToLeft
    marked.body = RowText(Self.split(row.runs, startingAt: 0, by: marks))
    return marked
  }

  /// - Parameter start: The offset of the first run in the row's text.
  func applied(to runs: [Run], startingAt start: Int, inRow id: Row.ID) -> [Run] {
    marks[id].map { Self.split(runs, startingAt: start, by: $0) } ?? runs
  }

  private static func split(_ runs: some Sequence<Run>, startingAt start: Int, by marks: [Mark]) -> [Run] {
    var pieces: [Run] = []
    var end = start
    for run in runs {
      let place = end..<end + run.text.utf16Count
      end = place.upperBound
      let later = marks[marks.partitionPoint { $0.range.upperBound <= place.lowerBound }...]
      pieces += split(run, at: place, by: later.prefix { $0.range.lowerBound < place.upperBound })
    }
    return pieces
  }

  private static func split(_ run: Run, at place: Range<Int>, by marks: ArraySlice<Mark>) -> [Run] {
    guard !marks.isEmpty, !run.standsForOneThing else { return [run.adding(Run.Style(marks.map(\.style)))] }
    var pieces: [Run] = []
    var offset = place.lowerBound
    for scalar in run.text.unicodeScalars {
      let piece = run.with(text: "").adding(marks.first { $0.range.contains(offset) }?.style ?? [])
      if pieces.last?.style != piece.style { pieces.append(piece) }
      pieces[pieces.count - 1].text.unicodeScalars.append(scalar)
      offset += UTF16.width(scalar)
    }
    return pieces
  }
}

extension Run {
  fileprivate func adding(_ added: Style) -> Run {
    var run = self
    run.style.formUnion(added)
    return run
  }
}
