/// The column of each participant of a sequence diagram: as close together as their labels allow.
struct Lifelines {
  private struct Need {
    let first: Int
    let last: Int
    let distance: Int
  }

  private(set) var columns: [Int]
  private var needs: [Need] = []

  init(of conversation: Conversation, heads: [Card], metrics: Metrics) {
    columns = heads.map { _ in 0 }
    for index in heads.indices.dropFirst() {
      let frames = conversation.teams.count { $0.members.lowerBound == index || $0.members.upperBound == index }
      need(heads[index - 1].size.width / 2 + (heads[index].size.width - 1) / 2 + 2 + 2 * frames, from: index - 1)
    }
    for team in conversation.teams {
      // A title may be wider than its members.
      need(metrics.block(team.label).size.width + 4, from: team.members.lowerBound, to: team.members.upperBound)
    }
    for step in conversation.steps { addNeeds(of: step, metrics: metrics) }
    // What near neighbours need often covers those further apart.
    for need in needs.sorted(by: { $0.last - $0.first < $1.last - $1.first }) { meet(need) }
  }

  /// A message that passes other lifelines has more room for its label.
  static func label(of message: Conversation.Message, metrics: Metrics) -> TextBlock {
    metrics.block(message.label, wrap: min(metrics.wrap * max(abs(message.target - message.source), 1), 60))
  }

  static func card(ofNote label: Label, at place: Conversation.NotePlace, metrics: Metrics) -> Card {
    var metrics = metrics
    if case .over(let covered) = place { metrics.wrap = min(metrics.wrap * covered.count, 60) }
    return Card(Graph.Node(label: label, shape: .note), metrics: metrics)
  }

  private mutating func addNeeds(of step: Conversation.Step, metrics: Metrics) {
    switch step {
    case .message(let message):
      let width = Self.label(of: message, metrics: metrics).size.width
      let first = min(message.source, message.target)
      let last = max(message.source, message.target, first + 1)
      need(max(width + 3, 7), from: first, to: last)
    case .note(let label, let place):
      let width = Self.card(ofNote: label, at: place, metrics: metrics).size.width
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
