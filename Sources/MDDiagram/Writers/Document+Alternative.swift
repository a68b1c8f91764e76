extension Document {
  /// The diagram in words: its kind, and then a sentence for each thing that it shows.
  var alternative: String {
    let sentences =
      switch content {
      case .graph(let graph): graph.sentences
      case .sequence(let conversation): conversation.sentences
      }
    return ([kind + title.afterColon] + sentences).joined(separator: ". ") + "."
  }
}

extension Label {
  fileprivate var spoken: String { lines.joined(separator: " ") }
  fileprivate var afterColon: String { isEmpty ? "" : ": " + spoken }
}

extension String {
  private static let mentionLength = 60

  /// A name is said again for each edge or message, so a long one is said in full only once.
  fileprivate var isLongName: Bool { unicodeScalars.count > Self.mentionLength }

  fileprivate var mention: String {
    isLongName ? String(String.UnicodeScalarView(unicodeScalars.prefix(Self.mentionLength))) + "…" : self
  }
}

extension Graph {
  fileprivate var sentences: [String] {
    let drawn = edges.filter { $0.stroke != .invisible }
    var sentences: [String] = []
    for (index, node) in nodes.enumerated() {
      let members = nodes.filter { $0.parent == index }.map { $0.name }
      let contents = members + node.compartments.flatMap { $0.lines }
      let isMentioned = drawn.contains { $0.source.node == index || $0.target.node == index }
      if !contents.isEmpty {
        sentences.append(node.name + " has " + contents.joined(separator: ", "))
      } else if node.parent == nil, !isMentioned || node.name.isLongName {
        sentences.append(node.name)
      }
    }
    return sentences + drawn.map { name(of: $0.source) + $0.relation + name(of: $0.target) + $0.label.afterColon }
  }

  private func name(of end: End) -> String {
    let count = end.marker.cardinality ?? end.caption.spoken
    return nodes[end.node].name.mention + (count.isEmpty ? "" : " (" + count + ")")
  }
}

extension Graph.Node {
  fileprivate var name: String {
    guard label.isEmpty else { return label.spoken }
    switch shape {
    case .start: return "start"
    case .stop: return "end"
    case .diamond: return "choice"
    case .bar: return "fork or join"
    case .frame: return "group"
    default: return "blank"
    }
  }
}

extension Graph.Edge {
  fileprivate var relation: String {
    switch (source.marker, target.marker) {
    case (.triangle, _): " is the base of "
    case (_, .triangle): " is a kind of "
    case (.diamond, _), (.hollowDiamond, _): " holds "
    case (_, .diamond), (_, .hollowDiamond): " is part of "
    case (.arrow, .arrow): " to and from "
    case (.arrow, _): " from "
    case (_, .arrow), (_, .cross), (_, .circle): " to "
    default: " with "
    }
  }
}

extension Conversation {
  fileprivate var sentences: [String] {
    let names = participants.map { $0.label.spoken }
    let mentions = names.map { $0.mention }
    let told: [String] = steps.compactMap { step in
      switch step {
      case .message(let message):
        mentions[message.source] + " to " + mentions[message.target] + message.label.afterColon
      case .note(let label, _): "Note" + label.afterColon
      case .open(let label), .divide(let label): label.spoken
      case .close: "End of block"
      case .activate, .deactivate: nil
      }
    }
    return [names.joined(separator: ", ")] + told
  }
}
