extension Level {
  private struct Ordering {
    var layers: [[Int]]
    var crossings: Int
  }

  /// Sweeps down and up, sorting each layer by the mean place of its neighbours, and keeps the best order seen.
  mutating func reduceCrossings() {
    restore(layers)
    sort(layer: 0, by: .upper)
    var best = Ordering(layers: layers, crossings: .max)
    sweep(times: 6, keeping: &best)
    // Sweeps seldom take a long edge round to the other side, so in a small graph that is tried too.
    let detours = hops.count > 200 ? [] : chains.filter { $0.hops.count > 2 }
    for chain in detours.sorted(by: { $0.hops.count > $1.hops.count }).prefix(5) {
      for toStart in [true, false] where best.crossings > 0 {
        restore(best.layers)
        moveOutside(chain, toStart: toStart)
        sweep(times: 2, keeping: &best)
      }
    }
    restore(best.layers)
  }

  private mutating func sweep(times: Int, keeping best: inout Ordering) {
    for sweep in 0..<times where best.crossings > 0 {
      let side: Side = sweep.isMultiple(of: 2) ? .upper : .lower
      for layer in layerIndices(from: side).dropFirst() { sort(layer: layer, by: side) }
      // The bends below each node take the order of where they lead, which the sweep has just changed.
      for layer in stride(from: 0, to: layers.count, by: 2) { sort(layer: layer, by: side) }
      let crossings = crossingCount
      if crossings < best.crossings { best = Ordering(layers: layers, crossings: crossings) }
    }
  }

  private mutating func moveOutside(_ chain: Chain, toStart: Bool) {
    for item in path(of: chain) where items[item].gate == nil {
      let others = layers[items[item].layer].filter { $0 != item }
      setOrder(toStart ? [item] + others : others + [item], in: items[item].layer)
    }
  }

  private mutating func restore(_ orders: [[Int]]) {
    for (layer, order) in orders.enumerated() { setOrder(order, in: layer) }
  }

  func layerIndices(from side: Side) -> [Int] {
    side == .upper ? Array(layers.indices) : layers.indices.reversed()
  }

  /// A number that sorts by item, and then by the place on the item.
  func place(ofItem item: Int, offset: Int) -> Int {
    items[item].order * 512 + min(max(offset, -255), 255)
  }

  func place(of hop: Int, at side: Side) -> Int {
    place(ofItem: hops[hop].items[side], offset: hops[hop].offsets[side])
  }

  private func meanPlace(of hops: [Int], at side: Side) -> Int? {
    hops.isEmpty ? nil : hops.reduce(0) { $0 + place(of: $1, at: side) } / hops.count
  }

  private mutating func setOrder(_ order: [Int], in layer: Int) {
    layers[layer] = order
    for (index, item) in order.enumerated() { items[item].order = index }
  }

  private struct SortKey {
    let item: Int
    let primary: Int
    let secondary: Int
  }

  private mutating func sort(layer: Int, by side: Side) {
    guard layers[layer].count > 1 else { return }
    let keys = layers[layer].compactMap { sortKey(of: $0, by: side) }
    var sorted = keys.sorted { ($0.primary, $0.secondary) < ($1.primary, $1.secondary) }[...]
    // A node with no neighbour on that side keeps its place.
    let order = layers[layer].map { isAnchored($0, on: side) ? sorted.popFirst()?.item ?? $0 : $0 }
    setOrder(order, in: layer)
  }

  private func isAnchored(_ item: Int, on side: Side) -> Bool {
    items[item].node == nil || !items[item].hops[side].isEmpty
  }

  private func sortKey(of item: Int, by side: Side) -> SortKey? {
    let near = meanPlace(of: items[item].hops[side], at: side)
    let far = meanPlace(of: items[item].hops[side.opposite], at: side.opposite)
    if let gate = items[item].gate {
      return SortKey(item: item, primary: gates[gate].order, secondary: near ?? far ?? 0)
    }
    guard let near else { return nil }
    let isBetweenRanks = items[item].layer.isMultiple(of: 2)
    return SortKey(item: item, primary: near, secondary: isBetweenRanks ? far ?? 0 : 0)
  }

  private var crossingCount: Int {
    var count = 0
    for layer in layers where !layer.isEmpty {
      var ends: [SortKey] = []
      for item in layer {
        for hop in items[item].hops.lower {
          ends.append(SortKey(item: item, primary: place(of: hop, at: .upper), secondary: place(of: hop, at: .lower)))
        }
      }
      ends.sort { ($0.primary, $0.secondary) < ($1.primary, $1.secondary) }
      // Each move of an insertion sort undoes one crossing.
      for start in ends.indices {
        var index = start
        while index > 0, ends[index - 1].secondary > ends[index].secondary {
          ends.swapAt(index - 1, index)
          index -= 1
          count += 1
        }
      }
    }
    return count
  }
}
