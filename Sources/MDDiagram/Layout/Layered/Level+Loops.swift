/// An edge from a node to itself. It hangs below the node from two ports, with its label beside it.
struct Loop {
  let edge: Int
  let source: Port
  let target: Port
  let label: TextBlock
  /// Distances from the node, along the flow.
  let turn: Int
  let labelStart: Int
  let reach: Int
}

extension Level {
  func loopPorts(of item: Int) -> [Port] {
    var ports: [Port] = []
    for (index, edge) in graph.edges.enumerated() where edge.source.node == items[item].node {
      guard edge.target.node == edge.source.node, edge.stroke != .invisible else { continue }
      var source = port(for: edge.source, of: index, isSource: true)
      var target = port(for: edge.target, of: index, isSource: false)
      source.loop = index
      target.loop = index
      target.room = max(target.room, room(beside: metrics.block(edge.label)))
      ports += [source, target]
    }
    return ports
  }

  func loops(of item: Int) -> [Loop] {
    let ports = items[item].ports.lower
    return ports.indices.compactMap { index in
      guard let edge = ports[index].loop, ports[index].isSource else { return nil }
      let source = ports[index]
      let target = ports[index + 1]
      let label = metrics.block(graph.edges[edge].label)
      let turn = max(source.reach, target.reach) + 1
      let labelStart = target.caption.isEmpty ? captionStart : turn
      let labelEnd = labelStart + direction.depth(of: label.size) - 1
      let reach = max(turn, labelEnd) + (direction.isVertical ? 0 : 1)
      return Loop(
        edge: edge, source: source, target: target, label: label, turn: turn, labelStart: labelStart, reach: reach)
    }
  }
}
