extension Level {
  /// Gives each item its position across the flow.
  ///
  /// Sweeps move each layer towards its neighbours. At first long edges give way to nodes; once they have found a lane
  /// they hold it. The last sweep is upwards, which leaves a parent in the middle of its children.
  mutating func placeAcross() {
    let packed = layers.indices.map { margin(ofLayer: $0) + breadth(ofLayer: layers[$0]) }.max() ?? 0
    let limit = max(packed, direction.isVertical ? metrics.spread : Metrics.unbounded)
    for item in items.indices { items[item].position = limit / 2 }
    for layer in layers.indices { place(layer: layer, towards: nil, lanes: [], limit: limit) }
    var lanes: [Int?] = chains.map { _ in nil }
    for round in 0..<4 {
      for side in Side.both {
        for layer in layerIndices(from: side) { place(layer: layer, towards: side, lanes: lanes, limit: limit) }
      }
      guard round > 0 else { continue }
      straightenChains(limit: limit, movingPorts: false)
      lanes = chains.map { lane(of: $0) }
    }
    followParents(limit: limit)
    straightenChains(limit: limit, movingPorts: true)
  }

  /// The least distance between the middles of neighbours.
  func distance(from first: Int, to second: Int) -> Int {
    let areLines = items[first].depth == 0 && items[second].depth == 0
    let blanks = (areLines ? 0 : 1) + (direction.isVertical ? 1 : 0)
    return items[first].after + blanks + 1 + items[second].before
  }

  /// The positions that an item can take without moving its neighbours.
  func slack(of item: Int, limit: Int) -> ClosedRange<Int> {
    let layer = layers[items[item].layer]
    let order = items[item].order
    var lowest = margin(ofLayer: items[item].layer) + items[item].before
    var highest = limit - 1 - items[item].after
    if order > 0 { lowest = items[layer[order - 1]].position + distance(from: layer[order - 1], to: item) }
    if order + 1 < layer.count {
      highest = items[layer[order + 1]].position - distance(from: item, to: layer[order + 1])
    }
    return min(lowest, items[item].position)...max(highest, items[item].position)
  }

  /// What the others in its layer leave to an item.
  func room(for item: Int, within room: Int) -> Int {
    room - breadth(ofLayer: layers[items[item].layer]) + items[item].breadth
  }

  private func margin(ofLayer layer: Int) -> Int {
    let top = direction.isBackward ? layers.count - 1 : 0
    return layer == top ? titleRoom : 0
  }

  private func breadth(ofLayer layer: [Int]) -> Int {
    guard let first = layer.first, let last = layer.last else { return 0 }
    let ends = items[first].before + 1 + items[last].after
    return zip(layer, layer.dropFirst()).reduce(ends) { $0 + distance(from: $1.0, to: $1.1) }
  }

  /// Where most of a long edge runs.
  private func lane(of chain: Chain) -> Int? {
    guard chain.hops.count > 2 else { return nil }
    let positions = chain.hops.dropLast().map { position(of: $0, at: .lower) }.sorted()
    return positions[positions.count / 2]
  }

  private mutating func place(layer index: Int, towards side: Side?, lanes: [Int?], limit: Int) {
    let layer = layers[index]
    guard let first = layer.first, let last = layer.last else { return }
    var wishes: [Wish] = []
    for (order, item) in layer.enumerated() {
      var wish = Wish(position: items[item].position, weight: 1, distance: 0)
      if let side { wish = self.wish(of: item, towards: side, lanes: lanes) ?? wish }
      if order > 0 { wish.distance = distance(from: layer[order - 1], to: item) }
      wishes.append(wish)
    }
    let positions = wishes.granted(
      from: margin(ofLayer: index) + items[first].before, to: limit - 1 - items[last].after)
    for (item, position) in zip(layer, positions) { items[item].position = position }
  }

  private func wish(of item: Int, towards side: Side, lanes: [Int?]) -> Wish? {
    // An item with nothing on that side stays near what it has on the other.
    let side = items[item].hops[side].isEmpty ? side.opposite : side
    let all = items[item].hops[side]
    guard !all.isEmpty else { return nil }
    if items[item].node == nil, let lane = lanes[longestChain(among: all)] {
      return Wish(position: lane, weight: 256, distance: 0)
    }
    let direct = directHops(of: item, on: side)
    let weight = !direct.isEmpty ? 64 : items[item].node == nil ? 1 : 16
    return Wish(position: median(of: direct.isEmpty ? all : direct, at: side), weight: weight, distance: 0)
  }

  private func longestChain(among list: [Int]) -> Int {
    list.map { hops[$0].chain }.max { chains[$0].hops.count < chains[$1].hops.count } ?? 0
  }

  /// The position that would straighten the middle one of these hops, or lie between the middle two.
  private func median(of list: [Int], at side: Side) -> Int {
    let positions = list.map { position(of: $0, at: side) - hops[$0].offsets[side.opposite] }.sorted()
    return (positions[(positions.count - 1) / 2] + positions[positions.count / 2]) >> 1
  }

  /// The upward sweep moves parents away from children that stay. This takes the children along, where there is room.
  private mutating func followParents(limit: Int) {
    var shifts = items.map { _ in 0 }
    for layer in layers {
      // An item may have to wait for its neighbour on either side to move.
      let wanted = layer.map { position(following: $0, shifts: shifts) }
      for order in layer.indices + layer.indices.reversed() {
        let item = layer[order]
        let position = slack(of: item, limit: limit).nearest(to: wanted[order])
        shifts[item] += position - items[item].position
        items[item].position = position
      }
    }
  }

  private func position(following item: Int, shifts: [Int]) -> Int {
    let upper = directHops(of: item, on: .upper)
    guard let first = upper.first else { return items[item].position }
    let hasNoSiblings = upper.allSatisfy { directHops(of: hops[$0].items.upper, on: .lower).count == 1 }
    if hasNoSiblings { return median(of: upper, at: .upper) }
    return items[item].position + (upper.count == 1 ? shifts[hops[first].items.upper] : 0)
  }

  private func directHops(of item: Int, on side: Side) -> [Int] {
    items[item].hops[side].filter { !chains[hops[$0].chain].isDetour }
  }
}
