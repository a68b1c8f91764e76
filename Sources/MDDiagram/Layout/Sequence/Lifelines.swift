/// The column of each participant of a sequence diagram: as close together as their labels allow.
///
/// In the narrow form only the heads count, and the lifelines share what room is left.
struct Lifelines {
  private struct Need {
    let first: Int
    let last: Int
    let distance: Int
  }

  private(set) var columns: [Int]
  private var needs: [Need] = []

  init(of conversation: Conversation, heads: Heads, metrics: Metrics) {
    columns = heads.cards.map { _ in 0 }
    for last in columns.indices {
      // A staggered head may reach past its neighbour.
      for first in max(last - 3, 0)..<last {
        let frames = conversation.teams.count { $0.members.contains(first) != $0.members.contains(last) }
        need(heads.distance(from: first, to: last, frames: frames), from: first, to: last)
      }
    }
    for team in conversation.teams {
      // A title may be wider than its members.
      need(metrics.block(team.label).size.width + 4, from: team.members.lowerBound, to: team.members.upperBound)
    }
    for step in conversation.steps {
      if metrics.room == nil { addNeeds(of: step, metrics: metrics) } else { addNeedOfLoop(in: step) }
    }
    // What near neighbours need often covers those further apart.
    for need in needs.sorted(by: { $0.last - $0.first < $1.last - $1.first }) { meet(need) }
    if let room = metrics.room { spread(over: room, heads: heads, in: conversation) }
  }

  /// A message that passes other lifelines has more room for its label.
  static func metrics(for message: Conversation.Message, from metrics: Metrics) -> Metrics {
    metrics.wrapping(at: min(metrics.wrap * max(abs(message.target - message.source), 1), 60))
  }

  static func metrics(forNoteAt place: Conversation.NotePlace, from metrics: Metrics) -> Metrics {
    guard case .over(let covered) = place else { return metrics }
    return metrics.wrapping(at: min(metrics.wrap * covered.count, 60))
  }

  private mutating func addNeeds(of step: Conversation.Step, metrics: Metrics) {
    switch step {
    case .message(let message):
      let width = Self.metrics(for: message, from: metrics).block(message.label).size.width
      let first = min(message.source, message.target)
      let last = max(message.source, message.target, first + 1)
      need(max(width + 3, 7), from: first, to: last)
    case .note(let label, let place):
      let width = Card(note: label, metrics: Self.metrics(forNoteAt: place, from: metrics)).size.width
      switch place {
      case .left(let index): need(width + 3, from: index - 1)
      case .right(let index): need(width + 3, from: index)
      case .over(let covered):
        let overhang = covered.count == 1 ? width / 2 : 2
        need(overhang + 2, from: covered.lowerBound - 1)
        need(overhang + 2, from: covered.upperBound)
        need(width - 5, from: covered.lowerBound, to: covered.upperBound)
      }
    default: break
    }
  }

  private mutating func addNeedOfLoop(in step: Conversation.Step) {
    if case .message(let message) = step, message.source == message.target { need(6, from: message.source) }
  }

  /// Shares out the columns that the heads leave, and puts the leftmost of them at column 0 or inside the frames there.
  private mutating func spread(over room: Int, heads: Heads, in conversation: Conversation) {
    let all = columns.indices.reduce(Rect()) { $0.union(heads.rect(of: $1, at: columns[$1])) }
    let lifelines = Rect(from: Cell(x: 0, y: 0), to: Cell(x: columns[columns.count - 1], y: 0))
    let withTeams = all.padded(x: conversation.teams.isEmpty ? 0 : 2, y: 0)
    let bounds = withTeams.union(lifelines.padded(x: 2 * conversation.depth, y: 0))
    let share = max(room - bounds.width, 0) / max(columns.count - 1, 1)
    for index in columns.indices { columns[index] += index * share - bounds.x }
  }

  private mutating func need(_ distance: Int, from first: Int, to last: Int? = nil) {
    let last = last ?? first + 1
    guard first >= 0, first < last, last < columns.count else { return }
    needs.append(Need(first: first, last: last, distance: distance))
  }

  private mutating func meet(_ need: Need) {
    let missing = need.distance - (columns[need.last] - columns[need.first])
    guard missing > 0 else { return }
    for index in need.first + 1..<columns.count {
      columns[index] += missing * (min(index, need.last) - need.first) / (need.last - need.first)
    }
  }
}
