extension Document {
  /// The sum of the text that is drawn. It can be far more than the source: `A & B -->|text| C & D` draws it four times.
  var textSize: Int {
    let labels =
      switch content {
      case .graph(let graph): graph.labels
      case .sequence(let conversation): conversation.labels
      }
    return (labels + [title]).reduce(0) { $0 + $1.size }
  }
}

extension Label {
  /// A line costs a row or an element, however short it is.
  fileprivate var size: Int { lines.reduce(0) { $0 + $1.utf8.count + Limit.bytesPerLine } }
}

extension Graph {
  var labels: [Label] {
    nodes.flatMap { [$0.label] + $0.compartments } + edges.flatMap { [$0.label, $0.source.caption, $0.target.caption] }
  }
}

extension Conversation {
  fileprivate var labels: [Label] {
    let told: [Label] = steps.compactMap { step in
      switch step {
      case .message(let message): message.label
      case .note(let label, _), .open(let label), .divide(let label): label
      case .activate, .deactivate, .close: nil
      }
    }
    return participants.map { $0.label } + teams.map { $0.label } + told
  }
}
