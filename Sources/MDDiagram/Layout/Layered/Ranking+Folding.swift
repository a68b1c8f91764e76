extension Ranking {
  /// Makes each rank fit `room` columns of a graph that runs down or up.
  mutating func fold(into room: Int, gates: [Gate], in graph: Graph, metrics: Metrics) {
    var entries = Sides<[Int]>(upper: [], lower: [])
    for gate in gates {
      if let member = member(behind: gate, in: graph) { entries[gate.side].append(member) }
    }
    let folding = Folding(
      self, breadths: members.map { Self.breadth(of: $0, in: graph, metrics: metrics) },
      labelBreadths: links.map { metrics.block(ofEdge: graph.edges[$0.edge].label).size.width }, entries: entries,
      room: room)
    ranks = folding.rows
    for index in links.indices { links[index].labelGap = folding.labelGaps[index] }
  }

  /// What a node is likely to need, with its ports, or a group that is not folded.
  static func breadth(of node: Int, in graph: Graph, metrics: Metrics) -> Int {
    guard graph.nodes[node].isGroup else {
      let card = Card(graph.nodes[node], metrics: metrics)
      return max(card.size.width, breadth(ofPortsOf: node, in: graph, metrics: metrics))
    }
    let inner = Ranking(of: node, in: graph)
    var breadths = [Int](repeating: 2 * inner.gateCount, count: inner.rankCount)
    for (member, rank) in zip(inner.members, inner.ranks) {
      breadths[rank] += breadth(of: member, in: graph, metrics: metrics) + 2
    }
    let title = metrics.block(graph.nodes[node].label).size.width
    return max(breadths.max() ?? 0, title + 2) + 2
  }

  /// Ends with a caption and the legs of loops have a port each.
  private static func breadth(ofPortsOf node: Int, in graph: Graph, metrics: Metrics) -> Int {
    func breadth(of end: Graph.End) -> Int {
      guard end.node == node else { return 0 }
      let caption = end.marker.cardinality?.utf8.count ?? metrics.block(end.caption).size.width
      return caption > 0 ? caption + 4 : 0
    }
    var incoming = 0
    var outgoing = 0
    for edge in graph.edges {
      outgoing += breadth(of: edge.source)
      incoming += breadth(of: edge.target)
      let isLoop = edge.source.node == node && edge.target.node == node
      if isLoop { outgoing += metrics.block(edge.label).size.width + 7 }
    }
    return max(incoming, outgoing) + 2
  }
}
