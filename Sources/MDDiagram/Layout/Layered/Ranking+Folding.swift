extension Ranking {
  /// Makes each rank fit the room that `metrics` gives a graph that runs down or up.
  mutating func fold(gates: [Gate], trunks: Trunks, in graph: Graph, metrics: Metrics) {
    var lines = links.map { link in
      let pair = trunks[link.edge]
      var line = Folding.Line(ends: (link.source, link.target), trunk: pair.larger)
      line.labelBreadth = metrics.block(ofEdge: graph.edges[link.edge].label).size.width
      line.branchesAtTarget = pair.isSourceLarger
      return line
    }
    for (index, gate) in gates.enumerated() {
      guard let member = member(behind: gate, in: graph) else { continue }
      let outside = members.count + (gate.side == .upper ? 0 : 1)
      lines.append(Folding.Line(ends: (member, outside), trunk: gate.trunk ?? -1 - index))
    }
    let breadths = members.map { Self.breadth(of: $0, in: graph, metrics: metrics) }
    let folding = Folding(ranks: ranks, breadths: breadths, lines: lines, room: metrics.room ?? Metrics.unbounded)
    ranks = Array(folding.rows.prefix(members.count))
    for index in links.indices { links[index].labelGap = folding.labelGaps[index] }
  }

  /// What a node is likely to need, with its ports, or a group that is not folded.
  static func breadth(of node: Int, in graph: Graph, metrics: Metrics) -> Int {
    guard graph.nodes[node].isGroup else {
      let card = Card(graph.nodes[node], metrics: metrics)
      return max(card.size.width, breadth(ofPortsOf: node, in: graph, metrics: metrics))
    }
    let inner = Ranking(of: node, in: graph)
    var breadths = [Int](repeating: min(2 * inner.gateCount, 8), count: inner.rankCount)
    for (member, rank) in zip(inner.members, inner.ranks) {
      breadths[rank] += breadth(of: member, in: graph, metrics: metrics) + 2
    }
    let title = metrics.block(graph.nodes[node].label).size.width
    return max(breadths.max() ?? 0, title + 2) + 2
  }

  /// Each different caption has a port, as has each leg of a loop.
  private static func breadth(ofPortsOf node: Int, in graph: Graph, metrics: Metrics) -> Int {
    func breadth(of ends: [Graph.End]) -> Int {
      let captions = Set(ends.filter { $0.node == node }.map { $0.writtenCaption.lines })
      return captions.reduce(0) { $0 + metrics.block(Label(lines: $1)).size.width + 4 }
    }
    let loops = graph.edges.filter { $0.source.node == node && $0.target.node == node }
    let loopBreadth = loops.reduce(0) { $0 + metrics.block($1.label).size.width + 7 }
    let outgoing = breadth(of: graph.edges.map { $0.source }) + loopBreadth
    return max(breadth(of: graph.edges.map { $0.target }), outgoing) + 1
  }
}
