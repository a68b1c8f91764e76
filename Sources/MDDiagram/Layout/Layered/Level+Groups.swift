extension Level {
  /// Whether the hop goes on through the frame of the group that it meets on `side`.
  func passesGate(_ hop: Int, at side: Side) -> Bool {
    let item = items[hops[hop].items[side]]
    return item.node != nil && item.node != end(of: chains[hops[hop].chain], at: side).node
  }

  /// The gates of a group, in the order of what their edges lead to.
  func gates(of item: Int) -> [Gate] {
    var gates: [Gate] = []
    for side in Side.both {
      let crossing = items[item].hops[side].filter { passesGate($0, at: side.opposite) }
      for hop in crossing {
        let chain = chains[hops[hop].chain]
        // Edges to one node tie, unless that is a group whose own gates are placed.
        let first = crossing.first { chains[hops[$0].chain].ends[side] == chain.ends[side] } ?? hop
        let order = place(ofItem: hops[first].items[side], offset: hops[chain.hop(at: side)].offsets[side])
        let leaves = chain.source != side
        let trunk = trunk(of: chain.edge, atSource: leaves)
        gates.append(Gate(edge: chain.edge, side: side, leaves: leaves, order: order, trunk: trunk))
      }
    }
    return gates
  }

  mutating func adopt(_ cluster: Cluster, as item: Int) {
    let size = Size(width: cluster.frame.width, height: cluster.frame.height)
    items[item].cluster = cluster
    items[item].breadth = direction.breadth(of: size)
    items[item].depth = direction.depth(of: size)
    for gate in cluster.gates {
      for hop in items[item].hops[gate.side] where chains[hops[hop].chain].edge == gate.edge {
        hops[hop].offsets[gate.side.opposite] = gate.position - middle(of: cluster)
      }
    }
  }

  /// The middle of a cluster across the flow, in the cluster's own cells.
  func middle(of cluster: Cluster) -> Int {
    let frame = cluster.frame
    return direction.isVertical ? frame.x + (frame.width - 1) / 2 : frame.y + (frame.height - 1) / 2
  }
}
