/// Lays out a graph one group at a time.
///
/// To the level around it, a group is one large node. An edge that crosses its frame does so at a gate, and each level
/// routes its own stretch of the edge. A level is ordered before its groups, so that they know the order of their
/// gates, and placed after them, when it knows their sizes.
struct GraphLayout {
  let graph: Graph
  let metrics: Metrics

  var scene: Scene {
    let direction = metrics.isTurned ? graph.direction.turned : graph.direction
    var scene = layOut(group: nil, direction: direction, gates: []).scene
    for index in scene.lines.indices { scene.lines[index].simplify() }
    return scene
  }

  /// A bound on the ranks that edges span, in sum, which is what a layout costs.
  static func length(ofEdgesIn graph: Graph) -> Int {
    let groups = graph.nodes.indices.filter { graph.nodes[$0].isGroup }
    return groups.reduce(Ranking(of: nil, in: graph).edgeLength) { $0 + Ranking(of: $1, in: graph).edgeLength }
  }

  private func layOut(group: Int?, direction: Direction, gates: [Gate]) -> Cluster {
    var level = Level(of: group, in: graph, gates: gates, direction: direction, metrics: metrics)
    level.reduceCrossings()
    let groups = level.layers.joined().filter { level.node(of: $0)?.isGroup ?? false }
    for item in groups {
      guard let node = level.items[item].node else { continue }
      let gates = level.gates(of: item)
      let inner = gates.isEmpty ? self.direction(of: node, within: direction) : direction
      var cluster = layOut(group: node, direction: inner, gates: gates)
      let title = Label(lines: graph.nodes[node].lines)
      cluster.addFrame(title: metrics.block(title, wrap: max(metrics.wrap, cluster.scene.bounds.width)))
      level.adopt(cluster, as: item)
    }
    if !groups.isEmpty { level.reduceCrossings() }
    level.assignPorts()
    level.placeAcross()
    return level.route()
  }

  /// A group keeps its own direction until the graph has to be narrower.
  private func direction(of group: Int, within outer: Direction) -> Direction {
    guard let own = graph.nodes[group].direction else { return outer }
    let mustBeNarrow = metrics.isTurned || metrics.spread == 0
    return mustBeNarrow ? outer : own
  }
}
