/// Spreads a rank that is too broad over several rows, and finds each label of an edge a gap with room for it.
///
/// Gap `n` lies above row `n`. A row has to leave room for the edges that pass it, and a gap for those that cross it.
/// It goes by estimates, since groups and ports get their sizes only once the rows are ordered.
struct Folding {
  /// A line and the blank beside it.
  private static let lineBreadth = 2
  private static let blanks = 2

  /// For each member.
  private(set) var rows: [Int]
  /// For each link that has a label.
  private(set) var labelGaps: [Int?]
  private let links: [Ranking.Link]
  /// The members that edges from outside lead to.
  private let entries: Sides<[Int]>
  private let room: Int

  /// `breadths` go by member and `labelBreadths` by link.
  init(_ ranking: Ranking, breadths: [Int], labelBreadths: [Int], entries: Sides<[Int]>, room: Int) {
    rows = ranking.members.map { _ in .max }
    labelGaps = ranking.links.map { _ in nil }
    links = ranking.links
    self.entries = entries
    self.room = room
    var row = 0
    for rank in 0..<ranking.rankCount {
      var waiting = members(of: rank, in: ranking)[...]
      while !waiting.isEmpty {
        fill(row, from: &waiting, breadths: breadths)
        row += 1
      }
    }
    placeLabels(breadths: labelBreadths)
  }

  /// Those with most edges above come first and those with most below last, so that few edges pass a row.
  private func members(of rank: Int, in ranking: Ranking) -> [Int] {
    var pulls = rows.map { _ in 0 }
    for member in entries.upper { pulls[member] -= 1 }
    for member in entries.lower { pulls[member] += 1 }
    for link in links {
      let pull = ranking.ranks[link.source] < ranking.ranks[link.target] ? 1 : -1
      pulls[link.source] += pull
      pulls[link.target] -= pull
    }
    return rows.indices.filter { ranking.ranks[$0] == rank }.sorted { (pulls[$0], $0) < (pulls[$1], $1) }
  }

  private mutating func fill(_ row: Int, from waiting: inout ArraySlice<Int>, breadths: [Int]) {
    var taken = -Self.blanks
    var count = 0
    // A member may take more lines out of the row than it needs room, so the longest run that fits is sought.
    for (index, member) in waiting.enumerated() where taken <= room {
      rows[member] = row
      taken += breadths[member] + Self.blanks
      if index == 0 || taken + lineCount(passing: row) * Self.lineBreadth <= room { count = index + 1 }
    }
    waiting.removeFirst(count)
    for member in waiting { rows[member] = .max }
  }

  private func lineCount(passing row: Int) -> Int {
    let inner = links.count { min(rows[$0.source], rows[$0.target]) < row && row < max(rows[$0.source], rows[$0.target]) }
    return inner + entries.upper.count { rows[$0] > row } + entries.lower.count { rows[$0] < row }
  }

  private func gaps(of link: Ranking.Link) -> ClosedRange<Int> {
    min(rows[link.source], rows[link.target]) + 1...max(rows[link.source], rows[link.target])
  }

  private func lineCount(crossing gap: Int) -> Int {
    let inner = links.count { gaps(of: $0).contains(gap) }
    return inner + entries.upper.count { rows[$0] >= gap } + entries.lower.count { rows[$0] < gap }
  }

  /// Short edges choose first. A label stands near the end that has fewer edges, where it is plain whose it is.
  private mutating func placeLabels(breadths: [Int]) {
    var free = (0...(rows.max() ?? 0)).map { room + Self.blanks - lineCount(crossing: $0) * Self.lineBreadth }
    let labelled = links.indices.filter { breadths[$0] > 0 }
    for index in labelled.sorted(by: { gaps(of: links[$0]).count < gaps(of: links[$1]).count }) {
      let need = breadths[index] + 1
      let choices = gapsByPreference(of: links[index])
      var gap = choices.first { free[$0] >= need } ?? choices[0]
      let freeInNewGap = room + Self.blanks - lineCount(crossing: gap) * Self.lineBreadth
      if free[gap] < need, freeInNewGap > free[gap] {
        insertEmptyRow(at: gap)
        gap += 1
        free.insert(freeInNewGap, at: gap)
      }
      labelGaps[index] = gap
      free[gap] -= need
    }
  }

  private func gapsByPreference(of link: Ranking.Link) -> [Int] {
    let ends = [link.source, link.target].sorted { rows[$0] < rows[$1] }
    let edgeCounts = ends.map { end in links.count { $0.source == end || $0.target == end } }
    return edgeCounts[0] < edgeCounts[1] ? Array(gaps(of: link)) : gaps(of: link).reversed()
  }

  private mutating func insertEmptyRow(at row: Int) {
    rows = rows.map { $0 < row ? $0 : $0 + 1 }
    labelGaps = labelGaps.map { gap in gap.map { $0 <= row ? $0 : $0 + 1 } }
  }
}
