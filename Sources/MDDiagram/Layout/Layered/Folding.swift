/// Spreads a rank that is too broad over several rows, and finds each label of an edge a gap with room for it.
///
/// Gap `n` lies above row `n`. A row has to leave room for the edges that pass it, and a gap for those that cross it.
/// It goes by estimates, since groups and ports get their sizes only once the rows are ordered.
struct Folding {
  /// An edge, as far as this group routes it.
  struct Line {
    /// Indices into `rows`.
    let ends: (source: Int, target: Int)
    /// Lines on one trunk take the room of one.
    let trunk: Int
    var labelBreadth = 0
    var branchesAtTarget = true
  }

  /// A line and the blank beside it.
  private static let lineBreadth = 2
  private static let blanks = 2
  /// The row of what is below all that is placed.
  private static let beyond = 1 << 20

  /// For each member, and then for what lies above the group and below it.
  private(set) var rows: [Int]
  /// For each line that has a label.
  private(set) var labelGaps: [Int?]
  private let lines: [Line]
  private let room: Int

  init(ranks: [Int], breadths: [Int], lines: [Line], room: Int) {
    rows = ranks.map { _ in Self.beyond } + [-1, Self.beyond]
    labelGaps = lines.map { _ in nil }
    self.lines = lines
    self.room = room
    let pulls = pulls(ranks: ranks + [-1, Self.beyond])
    var row = 0
    for rank in 0...(ranks.max() ?? 0) {
      var waiting = ranks.indices.filter { ranks[$0] == rank }.sorted { (pulls[$0], $0) < (pulls[$1], $1) }[...]
      while !waiting.isEmpty {
        fill(row, from: &waiting, breadths: breadths)
        row += 1
      }
    }
    placeLabels(rowCount: row)
  }

  /// The edges below each member, less those above. Fewer edges pass the rows of a rank if it is sorted by this.
  private func pulls(ranks: [Int]) -> [Int] {
    var pulls = ranks.map { _ in 0 }
    for line in lines {
      let pull = ranks[line.ends.source] < ranks[line.ends.target] ? 1 : -1
      pulls[line.ends.source] += pull
      pulls[line.ends.target] -= pull
    }
    return pulls
  }

  private mutating func fill(_ row: Int, from waiting: inout ArraySlice<Int>, breadths: [Int]) {
    var taken = -Self.blanks
    var count = 0
    // The last member on a trunk takes it out of the row, so the longest run that fits is sought.
    for (index, member) in waiting.enumerated() where taken <= room {
      rows[member] = row
      taken += breadths[member] + Self.blanks
      if index == 0 || taken + breadth(ofLinesThrough: [row, row + 1]) <= room { count = index + 1 }
    }
    waiting.removeFirst(count)
    for member in waiting { rows[member] = Self.beyond }
  }

  private func gaps(of line: Line) -> Range<Int> {
    let (source, target) = (rows[line.ends.source], rows[line.ends.target])
    return min(source, target) + 1..<max(source, target) + 1
  }

  private func breadth(ofLinesThrough list: [Int]) -> Int {
    let passing = lines.filter { line in list.allSatisfy { gaps(of: line).contains($0) } }
    return Set(passing.map { $0.trunk }).count * Self.lineBreadth
  }

  /// Short edges choose first. A label stands where its edge branches off, or as near to that as there is room.
  private mutating func placeLabels(rowCount: Int) {
    let labelled = lines.indices.filter { lines[$0].labelBreadth > 0 }
    guard !labelled.isEmpty else { return }
    var free = (0..<rowCount).map { room(inEmptyGap: $0) }
    for index in labelled.sorted(by: { gaps(of: lines[$0]).count < gaps(of: lines[$1]).count }) {
      let need = lines[index].labelBreadth + Self.blanks
      let choices = gapsByPreference(of: lines[index])
      var gap = choices.first { free[$0] >= need } ?? choices[0]
      if free[gap] < need, room(inEmptyGap: gap) > free[gap] {
        insertEmptyRow(at: gap)
        gap += 1
        free.insert(room(inEmptyGap: gap), at: gap)
      }
      labelGaps[index] = gap
      free[gap] -= need
    }
  }

  private func room(inEmptyGap gap: Int) -> Int { room + Self.blanks - breadth(ofLinesThrough: [gap]) }

  private func gapsByPreference(of line: Line) -> [Int] {
    let isDownward = rows[line.ends.source] < rows[line.ends.target]
    return line.branchesAtTarget == isDownward ? gaps(of: line).reversed() : Array(gaps(of: line))
  }

  private mutating func insertEmptyRow(at row: Int) {
    rows = rows.map { $0 < row ? $0 : $0 + 1 }
    labelGaps = labelGaps.map { gap in gap.map { $0 <= row ? $0 : $0 + 1 } }
  }
}
