extension Level {
  /// Where a layer and the channel below it lie, along the flow.
  struct Band {
    var start = 0
    var depth = 0
    var channelStart = 0
  }

  private var trackPitch: Int { direction.isVertical ? 1 : 2 }

  /// Stacks the layers with room for their channels, and draws the nodes and the edges.
  func route() -> Cluster {
    let channels = layers.indices.map { Channel(nets: nets(below: $0)) }
    let bands = bands(around: channels)
    var scene = Scene()
    for item in items.indices { add(item, in: bands[items[item].layer], to: &scene) }
    let turns = turns(in: channels, bands: bands)
    for chain in chains where graph.edges[chain.edge].stroke != .invisible {
      let points = [point(of: chain, at: .upper, bands: bands)] + turns[chain.hops].joined()
      let downward = points + [point(of: chain, at: .lower, bands: bands)]
      add(chain.source == .upper ? downward : downward.reversed(), of: chain, to: &scene)
    }
    var gates = gates
    for index in gates.indices {
      guard let chain = chains.first(where: { $0.edge == gates[index].edge }) else { continue }
      gates[index].position = items[chain.ends[gates[index].side]].position
    }
    return Cluster(scene: scene, gates: gates, direction: direction)
  }

  private func nets(below layer: Int) -> [Channel.Net] {
    let nodeSide: Side = layer.isMultiple(of: 2) ? .lower : .upper
    var nets: [Channel.Net] = []
    var netsByTrunk: [Sides<Int?>: Int] = [:]
    for hop in layers[layer].flatMap({ items[$0].hops.lower }) {
      let chain = chains[hops[hop].chain]
      guard graph.edges[chain.edge].stroke != .invisible else { continue }
      let trunkSide = chain.hub == nil ? nodeSide : nodeSide.opposite
      var trunk = Sides<Int?>(upper: nil, lower: nil)
      trunk[trunkSide] = position(of: hop, at: trunkSide)
      let net = netsByTrunk[trunk] ?? nets.count
      netsByTrunk[trunk] = net
      if net == nets.count { nets.append(Channel.Net()) }
      for side in Side.both {
        let end = position(of: hop, at: side)
        if !nets[net].ends[side].contains(end) { nets[net].ends[side].append(end) }
      }
      nets[net].hops.append(hop)
    }
    return nets
  }

  private func bands(around channels: [Channel]) -> [Band] {
    var bands: [Band] = []
    var cursor = 0
    for (index, layer) in layers.enumerated() {
      var band = Band()
      band.start = cursor + layer.reduce(0) { max($0, items[$1].reach.upper) }
      band.depth = layer.reduce(0) { max($0, items[$1].depth + items[$1].reach.lower) }
      band.channelStart = band.start + band.depth
      bands.append(band)
      cursor = band.channelStart + max(channels[index].trackCount * trackPitch, leastDepth(below: index, channels))
    }
    return bands
  }

  /// A label has some line on each side of it, and two ranks have some line between them.
  private func leastDepth(below layer: Int, _ channels: [Channel]) -> Int {
    let between = layer + layer % 2
    guard between > 0, between < layers.count - 1 else { return 0 }
    if layers[between].contains(where: { items[$0].depth > 0 }) { return 1 }
    let isStraight = channels[between - 1].trackCount + channels[between].trackCount == 0
    return isStraight && layer == between ? trackPitch : 0
  }

  /// The corners of each hop, from the top.
  private func turns(in channels: [Channel], bands: [Band]) -> [[Cell]] {
    var turns = [[Cell]](repeating: [], count: hops.count)
    for (channel, band) in zip(channels, bands) {
      for net in channel.nets {
        for hop in net.hops {
          let stops = [position(of: hop, at: .upper), net.link, position(of: hop, at: .lower)].compactMap { $0 }
          for (index, track) in net.tracks.enumerated() {
            let along = band.channelStart + (track + 1) * trackPitch - 1
            turns[hop] += stops[index...index + 1].map { direction.cell(across: $0, along: along) }
          }
        }
      }
    }
    return turns
  }

  private func point(of chain: Chain, at side: Side, bands: [Band]) -> Cell {
    let item = items[chain.ends[side]]
    let start = bands[item.layer].start
    let along = item.gate == nil ? border(of: item, on: side.opposite, start: start) : max(start - 1, 0)
    return direction.cell(across: position(of: chain.hop(at: side), at: side), along: along)
  }

  func border(of item: Item, on side: Side, start: Int) -> Int {
    side == .upper ? start : start + item.depth - 1
  }

  /// Joins a stretch of an edge to those that the groups at its ends have routed.
  private func add(_ points: [Cell], of chain: Chain, to scene: inout Scene) {
    var points = points
    for side in [chain.source, chain.source.opposite] where passesGate(chain.hop(at: side), at: side) {
      let group = items[chain.ends[side]].node
      guard let index = scene.lines.firstIndex(where: { $0.edge == chain.edge && $0.group == group }) else { continue }
      let inner = scene.lines.remove(at: index).points
      points = side == chain.source ? inner + points : points + inner
    }
    scene.lines.append(line(points, for: chain.edge))
  }

  func line(_ points: [Cell], for index: Int) -> Scene.Line {
    let edge = graph.edges[index]
    return Scene.Line(
      points: points, stroke: edge.stroke, tail: edge.source.marker, head: edge.target.marker, edge: index)
  }
}
