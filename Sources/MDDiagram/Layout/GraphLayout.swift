/// Lays out a graph one group at a time.
///
/// To the level around it, a group is one large node. An edge that crosses its frame does so at a gate, and each level
/// routes its own stretch of the edge. A level is ordered before its groups, so that they know the order of their
/// gates, and placed after them, when it knows their sizes. In a folded graph, a group has the room that its row leaves.
struct GraphLayout {
  let graph: Graph
  let metrics: Metrics

  private var direction: Direction {
    let turnsToFold = metrics.room != nil && !graph.direction.isVertical
    return metrics.isTurned || turnsToFold ? graph.direction.turned : graph.direction
  }

  var scene: Scene {
    var scene = level(of: nil, direction: direction, gates: [], metrics: metrics).cluster.scene
    for index in scene.lines.indices { scene.lines[index].simplify() }
    return scene
  }

  /// Whether the ranks that edges span are few enough in sum. They are what a layout costs, and folding adds to them.
  var isAffordable: Bool {
    let groups = [nil] + graph.nodes.indices.filter { graph.nodes[$0].isGroup }.map { Int?($0) }
    var length = 0
    for group in groups where length <= Limit.edgeLength {
      var ranking = Ranking(of: group, in: graph)
      if metrics.room != nil { ranking.fold(gates: [], trunks: Trunks(of: graph), in: graph, metrics: metrics) }
      length += ranking.edgeLength
    }
    return length <= Limit.edgeLength
  }

  /// Ordered, with its groups laid out, and ready to be placed.
  private func level(of group: Int?, direction: Direction, gates: [Gate], metrics: Metrics) -> Level {
    var level = Level(of: group, in: graph, gates: gates, direction: direction, metrics: metrics)
    level.reduceCrossings()
    let groups = level.layers.joined().filter { level.node(of: $0)?.isGroup ?? false }
    for item in groups {
      guard let node = level.items[item].node else { continue }
      let gates = level.gates(of: item) + endGates(of: node)
      let inner = gates.isEmpty ? self.direction(of: node, within: direction) : direction
      let room = metrics.room.map { level.room(for: item, within: $0) - Cluster.frameBreadth }
      let innerMetrics = room.map { metrics.confined(to: $0) } ?? metrics
      let members = self.level(of: node, direction: inner, gates: gates, metrics: innerMetrics)
      level.adopt(framed(members, as: node), as: item)
    }
    if !groups.isEmpty { level.reduceCrossings() }
    level.assignPorts()
    return level
  }

  private func framed(_ level: Level, as group: Int) -> Cluster {
    let title = Label(lines: graph.nodes[group].lines)
    var cluster = level.cluster
    cluster.addFrame(title: metrics.block(title, wrap: max(metrics.wrap, cluster.scene.bounds.width)))
    guard let room = level.metrics.room, cluster.frame.width > room + Cluster.frameBreadth else { return cluster }
    // The title found no gap between the edges, so they make way for it.
    let narrowTitle = metrics.block(title)
    var shifted = level
    shifted.titleRoom = narrowTitle.size.width + 1
    var narrower = shifted.cluster
    narrower.addFrame(title: narrowTitle)
    return narrower.frame.width < cluster.frame.width ? narrower : cluster
  }

  /// An edge from a group to its own member comes in with the flow, and one from the member leaves with it.
  private func endGates(of group: Int) -> [Gate] {
    graph.edges.enumerated().compactMap { index, edge in
      let comesIn = edge.source.node == group && graph.isNode(edge.target.node, within: group)
      let leaves = edge.target.node == group && graph.isNode(edge.source.node, within: group)
      guard comesIn || leaves else { return nil }
      return Gate(edge: index, side: leaves ? .lower : .upper, leaves: leaves, order: .max, isEnd: true)
    }
  }

  /// A group keeps its own direction until the graph has to be narrower.
  private func direction(of group: Int, within outer: Direction) -> Direction {
    guard let own = graph.nodes[group].direction else { return outer }
    let mustBeNarrow = metrics.isTurned || metrics.spread == 0 || metrics.room != nil
    return mustBeNarrow ? outer : own
  }
}

extension Level {
  fileprivate var cluster: Cluster {
    var placed = self
    placed.placeAcross()
    return placed.route()
  }
}
