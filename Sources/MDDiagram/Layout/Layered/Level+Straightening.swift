extension Level {
  /// Lines up the bends of each edge as far as their neighbours allow.
  mutating func straightenChains(limit: Int, movingPorts: Bool) {
    // The longest edge on a trunk has the last word on where it runs.
    let chains = trunks == nil ? chains : chains.sorted { $0.hops.count < $1.hops.count }
    // An edge may have to wait for the one beside it to move.
    for _ in 0..<2 {
      for chain in chains where chain.hub == nil { straighten(chain, limit: limit, movingPorts: movingPorts) }
    }
  }

  private mutating func straighten(_ chain: Chain, limit: Int, movingPorts: Bool) {
    var bends = path(of: chain).filter { items[$0].node == nil }[...]
    // The nodes at its ends, the one to line up with first. A trunk fans out, so its branches follow the other end.
    let isFannedIn = isShared(chain, at: .lower) && !isShared(chain, at: .upper)
    let sides = (isFannedIn ? Side.both : [.lower, .upper]).filter { items[chain.ends[$0]].node != nil }
    let anchors = sides.map { position(of: chain.hop(at: $0), at: $0) }
    let ranges = sides.map { portRange(of: chain, at: $0, isMovable: movingPorts) }
    while let first = bends.first {
      var free = slack(of: first, limit: limit)
      var run: [Int] = []
      while let bend = bends.first, let narrower = free.intersection(slack(of: bend, limit: limit)) {
        free = narrower
        run.append(bends.removeFirst())
      }
      for range in ranges { free = free.intersection(range) ?? free }
      let position = anchors.first { free.contains($0) } ?? free.nearest(to: anchors.first ?? 0)
      for bend in run { items[bend].position = position }
    }
    guard movingPorts else { return }
    for side in sides { alignPort(of: chain, at: side) }
  }

  private func portIndex(of chain: Chain, at side: Side) -> Int? {
    items[chain.ends[side]].ports[side.opposite].firstIndex { $0.hops.contains(chain.hop(at: side)) }
  }

  private func isShared(_ chain: Chain, at side: Side) -> Bool {
    guard let index = portIndex(of: chain, at: side) else { return false }
    return items[chain.ends[side]].ports[side.opposite][index].hops.count > 1
  }

  /// The positions to which the port at one end of a chain can slide.
  private func portRange(of chain: Chain, at side: Side, isMovable: Bool) -> ClosedRange<Int> {
    let current = position(of: chain.hop(at: side), at: side)
    guard isMovable, let index = portIndex(of: chain, at: side) else { return current...current }
    let item = chain.ends[side]
    let ports = items[item].ports[side.opposite]
    let isAtTip = metrics.isPicture && hasTip(item) && ports.count == 1
    guard !isAtTip, ports[index].hops.count == 1 else { return current...current }
    var bounds = portBounds(of: item, on: side.opposite)
    bounds.highest = min(bounds.highest, items[item].after - ports[index].room)
    if index > 0 { bounds.lowest = ports[index - 1].offset + ports[index - 1].room + portPitch }
    if index + 1 < ports.count { bounds.highest = ports[index + 1].offset - ports[index].room - portPitch }
    let middle = items[item].position
    return min(middle + bounds.lowest, current)...max(middle + bounds.highest, current)
  }

  private mutating func alignPort(of chain: Chain, at side: Side) {
    let wanted = position(of: chain.hop(at: side), at: side.opposite)
    guard portRange(of: chain, at: side, isMovable: true).contains(wanted) else { return }
    guard let index = portIndex(of: chain, at: side) else { return }
    let item = chain.ends[side]
    movePort(index, of: item, on: side.opposite, to: wanted - items[item].position)
  }
}
