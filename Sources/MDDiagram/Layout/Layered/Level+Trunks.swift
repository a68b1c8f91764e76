extension Level {
  /// What makes two edges use the same bend or gate.
  struct Share: Hashable {
    let trunk: Int
    /// An edge against the flow does not run along one that goes with it.
    let source: Side
    let layer: Int
    /// The group that a branch leads into, if it is not the trunk itself.
    var group: Int?
  }

  /// The trunk on which an edge passes the frame of a group that holds its source, or else its target.
  func trunk(of edge: Int, atSource: Bool) -> Int? {
    guard let pair = trunks?[edge] else { return nil }
    if staysOnLargerTrunk(edge) { return pair.larger }
    return atSource ? pair.source : pair.target
  }

  /// Whether edges branch between a gate and the members, which takes an empty rank.
  func branches(behind gate: Gate) -> Bool {
    guard let trunk = gate.trunk, trunk != innerTrunk(of: gate) else { return false }
    return gates.count { $0.trunk == trunk && $0.side == gate.side } > 1
  }

  /// What the bend of a link in `layer` is shared by, or nil if it is the edge's own.
  func share(of link: Ranking.Link, in layer: Int, labelLayer: Int) -> Share? {
    guard let pair = trunks?[link.edge] else { return nil }
    let sourceSide: Side = items[link.source].layer < items[link.target].layer ? .upper : .lower
    if let gate = (items[link.source].gate ?? items[link.target].gate).map({ gates[$0] }) {
      guard let trunk = gate.trunk else { return nil }
      if trunk == innerTrunk(of: gate) { return Share(trunk: trunk, source: sourceSide, layer: layer) }
    }
    guard staysOnLargerTrunk(link.edge) else {
      guard layer != labelLayer else { return nil }
      let isNearSource = (layer < labelLayer) == (sourceSide == .upper)
      return Share(trunk: isNearSource ? pair.source : pair.target, source: sourceSide, layer: layer)
    }
    var share = Share(trunk: pair.larger, source: sourceSide, layer: layer)
    let farEnd = pair.isSourceLarger ? link.target : link.source
    guard abs(items[farEnd].layer - layer) == 1 else { return share }
    // It branches off here, unless its real end lies further in.
    let edge = graph.edges[link.edge]
    guard items[farEnd].node != (pair.isSourceLarger ? edge.target : edge.source).node else { return nil }
    share.group = farEnd
    return share
  }

  /// A label needs a bend of its own in the group that holds both ends, as does an edge that ends at a frame.
  private func staysOnLargerTrunk(_ index: Int) -> Bool {
    let edge = graph.edges[index]
    let isToOwnGroup = graph.isNode(edge.source.node, within: edge.target.node)
    let isFromOwnGroup = graph.isNode(edge.target.node, within: edge.source.node)
    return edge.label.isEmpty && !isToOwnGroup && !isFromOwnGroup
  }

  /// The trunk of the end that is inside the group.
  private func innerTrunk(of gate: Gate) -> Int? {
    trunks.map { gate.leaves ? $0[gate.edge].source : $0[gate.edge].target }
  }
}
