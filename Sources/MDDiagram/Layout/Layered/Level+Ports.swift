/// Where edges meet a node. Edges that look alike at that end share a port, and so fan out from one trunk.
struct Port {
  var hops: [Int] = []
  /// The edge, if this is one of the two legs of a loop from the node to itself.
  var loop: Int?
  /// The bend that its edges share, if they are a bundle.
  var hub: Int?
  let stroke: Stroke
  let marker: Marker
  let isSource: Bool
  let caption: TextBlock
  /// What its caption or its loop's label takes beside it, across the flow.
  var room = 0
  /// How far its marker and its caption stand out along the flow.
  var reach = 0
  /// From the middle of the node.
  var offset = 0

  /// Where there is room, each caption has its own port.
  func canShare(with other: Port, sharingCaptions: Bool) -> Bool {
    let looksAlike = (stroke, marker, isSource, hub) == (other.stroke, other.marker, other.isSource, other.hub)
    if sharingCaptions { return looksAlike && caption.lines == other.caption.lines }
    let hasNoCaption = caption.isEmpty && other.caption.isEmpty
    return looksAlike && hasNoCaption && marker.cardinality == nil
  }
}

extension Level {
  /// The least distance between ports.
  var portPitch: Int { direction.isVertical ? 3 : 1 }

  /// From a line to the caption beside it.
  var captionOffset: Int { direction.isVertical ? 2 : 1 }

  /// From a box to the caption of an edge, along the flow.
  var captionStart: Int { direction.isVertical ? 1 : 2 }

  /// Gives each node its ports, and makes it large enough for them.
  mutating func assignPorts() {
    for item in items.indices where items[item].node != nil {
      for side in Side.both {
        items[item].ports[side] = ports(of: item, on: side) + (side == .lower ? loopPorts(of: item) : [])
        widen(item, forPortsOn: side)
      }
      for side in Side.both {
        spreadPorts(of: item, on: side)
        items[item].reach[side] = items[item].ports[side].reduce(0) { max($0, $1.reach) }
      }
      for loop in loops(of: item) { items[item].reach.lower = max(items[item].reach.lower, loop.reach) }
    }
  }

  mutating func movePort(_ index: Int, of item: Int, on side: Side, to offset: Int) {
    items[item].ports[side][index].offset = offset
    for hop in items[item].ports[side][index].hops { hops[hop].offsets[side.opposite] = offset }
  }

  /// The offsets that the ports of a side may take: not the corners, and not among the gates of a group.
  func portBounds(of item: Int, on side: Side) -> (lowest: Int, highest: Int) {
    let margin = cornerMargin(of: item)
    let lowest = offsetAfterGates(of: item, on: side) ?? margin - items[item].before
    return (lowest, items[item].breadth / 2 - margin)
  }

  func port(for end: Graph.End, of edge: Int, isSource: Bool) -> Port {
    let caption = metrics.block(metrics.isPicture ? end.caption : end.writtenCaption)
    var port = Port(stroke: graph.edges[edge].stroke, marker: end.marker, isSource: isSource, caption: caption)
    port.reach = (end.marker == .plain ? 0 : 1) + (direction.isVertical ? 0 : 1)
    if !caption.isEmpty {
      port.room = room(beside: caption)
      port.reach = direction.depth(of: caption.size) + (direction.isVertical ? 0 : 2)
    }
    return port
  }

  func room(beside text: TextBlock) -> Int {
    text.isEmpty ? 0 : captionOffset + direction.breadth(of: text.size) - 1
  }

  private func ports(of item: Int, on side: Side) -> [Port] {
    var ports: [Port] = []
    // Only neighbours share a port. Otherwise its branches would cross the edges between them.
    let ordered = items[item].hops[side].sorted { place(of: $0, at: side) < place(of: $1, at: side) }
    for hop in ordered where !passesGate(hop, at: side.opposite) {
      let chain = chains[hops[hop].chain]
      var port = port(for: end(of: chain, at: side.opposite), of: chain.edge, isSource: chain.source != side)
      guard port.stroke != .invisible else { continue }
      port.hub = chain.hub
      if let last = ports.last, port.canShare(with: last, sharingCaptions: trunks != nil) {
        ports[ports.count - 1].hops.append(hop)
      } else {
        port.hops = [hop]
        ports.append(port)
      }
    }
    for index in ports.indices.dropLast() {
      ports[index].room = max(ports[index].room, room(between: ports[index], and: ports[index + 1], on: side))
    }
    return ports
  }

  /// Edges between the same two nodes run side by side, so their ports leave room for their labels.
  private func room(between first: Port, and second: Port, on side: Side) -> Int {
    guard metrics.spread > 0, first.hops.count + second.hops.count == 2 else { return 0 }
    let pair = (first.hops + second.hops).map { hops[$0] }
    guard chains[pair[0].chain].ends[side] == chains[pair[1].chain].ends[side] else { return 0 }
    let room = distance(from: pair[0].items[side], to: pair[1].items[side]) - portPitch
    return room <= 4 * portPitch ? room : 0
  }

  private func cornerMargin(of item: Int) -> Int {
    if items[item].breadth == 1 { return 0 }
    return direction.isVertical ? 2 : 1
  }

  private func offsetAfterGates(of item: Int, on side: Side) -> Int? {
    guard let cluster = items[item].cluster else { return nil }
    return cluster.gates.filter { $0.side == side }.map { $0.position - middle(of: cluster) + portPitch }.max()
  }

  private mutating func widen(_ item: Int, forPortsOn side: Side) {
    let ports = items[item].ports[side]
    let span = ports.dropLast().reduce(0) { $0 + $1.room + portPitch }
    let isDot = items[item].breadth == 1
    if isDot, ports.count > 1 {
      // A dot has room for one port on each side, so it is put in a box.
      items[item].breadth = 3
      items[item].depth = direction.isVertical ? 3 : 5
    }
    if !ports.isEmpty {
      let margin = cornerMargin(of: item)
      let needed = offsetAfterGates(of: item, on: side).map { 2 * ($0 + span + margin) } ?? span + 2 * margin
      items[item].breadth = max(items[item].breadth, needed + 1)
    }
    // In a picture the middle port has to meet the tip of a diamond.
    if metrics.isPicture, items[item].cluster == nil, hasTip(item) || direction.isVertical { items[item].breadth |= 1 }
  }

  func hasTip(_ item: Int) -> Bool {
    [.diamond, .circle, .doubleCircle, .start, .stop].contains(items[item].card?.shape)
  }

  private mutating func spreadPorts(of item: Int, on side: Side) {
    let ports = items[item].ports[side]
    guard let last = ports.last else { return }
    let bounds = portBounds(of: item, on: side)
    let spare = bounds.highest - bounds.lowest - ports.dropLast().reduce(0) { $0 + $1.room }
    let pitch = max(portPitch, min(spare / ports.count, 2 * portPitch))
    let wishes = ports.indices.map { index in
      // The main line of the flow keeps the middle.
      let isMain = ports[index].hops.contains { !chains[hops[$0].chain].isDetour }
      let room = index == 0 ? 0 : ports[index - 1].room
      let distance = room > 0 ? room + portPitch : pitch
      return Wish(position: 0, weight: isMain ? 64 : 1, distance: distance)
    }
    let offsets = wishes.granted(from: bounds.lowest, to: bounds.highest)
    for index in ports.indices { movePort(index, of: item, on: side, to: offsets[index]) }
    let overhang = offsets[ports.count - 1] + last.room - items[item].breadth / 2
    items[item].overhang = max(items[item].overhang, overhang)
  }
}
