/// The members of one group, in layers.
///
/// Nodes stand in the odd layers. An edge is a chain of hops, with a bend in each layer that it passes; its label is a
/// wide bend in an even layer. The first and the last layer hold only gates.
struct Level {
  /// A node or a bend.
  struct Item {
    let layer: Int
    var node: Int?
    var gate: Int?
    var card: Card?
    var cluster: Cluster?
    var label = TextBlock()
    var breadth = 1
    var depth = 0
    /// How far captions stand out past the box, across the flow.
    var overhang = 0
    /// How far markers, captions and loops stand out along the flow.
    var reach = Sides(upper: 0, lower: 0)
    var hops = Sides<[Int]>(upper: [], lower: [])
    var ports = Sides<[Port]>(upper: [], lower: [])
    /// The index in its layer.
    var order = 0
    /// Where its middle is, across the flow.
    var position = 0

    var before: Int { (breadth - 1) / 2 }
    var after: Int { breadth / 2 + overhang }
  }

  /// A stretch of an edge between neighbouring layers.
  struct Hop {
    let chain: Int
    let items: Sides<Int>
    /// Where it meets each item, from the item's middle.
    var offsets = Sides(upper: 0, lower: 0)
  }

  struct Chain {
    let edge: Int
    /// The side that the edge comes from.
    let source: Side
    let ends: Sides<Int>
    let hops: Range<Int>
    /// The bend that it shares with the others of its bundle.
    let hub: Int?

    /// Whether it passes a rank, or runs against the flow, and so should give way to the others.
    var isDetour: Bool { hops.count > 2 || source == .lower }

    func hop(at side: Side) -> Int { side == .upper ? hops.lowerBound : hops.upperBound - 1 }
  }

  let graph: Graph
  let direction: Direction
  let metrics: Metrics
  /// Nil unless the graph is folded.
  let trunks: Trunks?
  var gates: [Gate]
  var items: [Item] = []
  var hops: [Hop] = []
  var chains: [Chain] = []
  var layers: [[Int]]
  /// The columns that the gates at the top leave free for the title of the group.
  var titleRoom = 0
  private var sharedItems: [Share: Int] = [:]

  init(of group: Int?, in graph: Graph, gates: [Gate], direction: Direction, metrics: Metrics) {
    self.graph = graph
    self.gates = gates
    self.direction = direction
    self.metrics = metrics
    var ranking = Ranking(of: group, in: graph)
    trunks = metrics.room == nil ? nil : Trunks(of: graph)
    layers = []
    if let trunks { ranking.fold(gates: gates, trunks: trunks, in: graph, metrics: metrics) }
    // The label of an edge that ends at the frame takes an empty rank, as do the branches of a trunk.
    let innerSides = gates.filter { $0.isEnd || branches(behind: $0) }.map { $0.side }
    if innerSides.contains(.upper) { ranking.moveDown() }
    let rankCount = ranking.rankCount + (innerSides.contains(.lower) ? 1 : 0)
    layers = Array(repeating: [], count: 2 * rankCount + 1)
    for (node, rank) in zip(ranking.members, ranking.ranks) { addNode(node, layer: 2 * rank + 1) }
    for index in gates.indices { addChain(throughGate: index, in: ranking) }
    var hubs: [Int: Int] = [:]
    for (link, bundle) in zip(ranking.links, bundles(in: ranking)) {
      if let bundle, hubs[bundle] == nil { hubs[bundle] = add(Item(layer: items[link.source].layer + 1)) }
      addChain(for: link, label: graph.edges[link.edge].label, through: bundle.flatMap { hubs[$0] })
    }
  }

  func node(of item: Int) -> Graph.Node? { items[item].node.map { graph.nodes[$0] } }

  func end(of chain: Chain, at side: Side) -> Graph.End {
    side == chain.source ? graph.edges[chain.edge].source : graph.edges[chain.edge].target
  }

  /// The items of a chain, from the top.
  func path(of chain: Chain) -> [Int] { [chain.ends.upper] + chain.hops.map { hops[$0].items.lower } }

  /// Where a hop meets its item on one side, across the flow.
  func position(of hop: Int, at side: Side) -> Int { items[hops[hop].items[side]].position + hops[hop].offsets[side] }

  private mutating func add(_ item: Item) -> Int {
    items.append(item)
    layers[item.layer].append(items.count - 1)
    return items.count - 1
  }

  private mutating func add(_ item: Item, sharedBy share: Share?) -> Int {
    guard let share else { return add(item) }
    let index = sharedItems[share] ?? add(item)
    sharedItems[share] = index
    return index
  }

  private mutating func addNode(_ node: Int, layer: Int) {
    let card = Card(graph.nodes[node], metrics: metrics)
    var item = Item(layer: layer, node: node, card: card)
    item.breadth = card.shape == .bar ? (direction.isVertical ? 9 : 3) : direction.breadth(of: card.size)
    item.depth = card.shape == .bar ? 1 : direction.depth(of: card.size)
    // Until a group is laid out, those beside it need to know what to leave it.
    if card.shape == .frame, metrics.room != nil {
      item.breadth = Ranking.breadth(of: node, in: graph, metrics: metrics)
    }
    _ = add(item)
  }

  private mutating func addChain(throughGate index: Int, in ranking: Ranking) {
    let gate = gates[index]
    guard let inner = ranking.member(behind: gate, in: graph) else { return }
    let layer = gate.side == .upper ? 0 : layers.count - 1
    let share = gate.trunk.map { Share(trunk: $0, source: gate.leaves ? gate.side.opposite : gate.side, layer: layer) }
    let outer = add(Item(layer: layer, gate: index), sharedBy: share)
    let link = Ranking.Link(edge: gate.edge, source: gate.leaves ? inner : outer, target: gate.leaves ? outer : inner)
    addChain(for: link, label: gate.isEnd ? graph.edges[gate.edge].label : Label())
  }

  /// The ends of the link are items.
  private mutating func addChain(for link: Ranking.Link, label: Label, through hub: Int? = nil) {
    let isDownward = items[link.source].layer < items[link.target].layer
    let ends =
      isDownward ? Sides(upper: link.source, lower: link.target) : Sides(upper: link.target, lower: link.source)
    let top = items[ends.upper].layer
    let bottom = items[ends.lower].layer
    let middleGap = (top / 2 + 1 + (bottom - 1) / 2) / 2
    let labelLayer = 2 * (link.labelGap ?? middleGap)
    let firstHop = hops.count
    var upper = ends.upper
    for layer in top + 1...bottom {
      let existing = layer == bottom ? ends.lower : hub
      let bend = bend(in: layer, label: layer == labelLayer ? label : Label())
      let lower = existing ?? add(bend, sharedBy: share(of: link, in: layer, labelLayer: labelLayer))
      items[upper].hops.lower.append(hops.count)
      items[lower].hops.upper.append(hops.count)
      hops.append(Hop(chain: chains.count, items: Sides(upper: upper, lower: lower)))
      upper = lower
    }
    let source: Side = isDownward ? .upper : .lower
    chains.append(Chain(edge: link.edge, source: source, ends: ends, hops: firstHop..<hops.count, hub: hub))
  }

  private func bend(in layer: Int, label: Label) -> Item {
    var item = Item(layer: layer)
    guard !label.isEmpty else { return item }
    item.label = metrics.block(ofEdge: label)
    // An odd breadth has a middle cell for the line.
    item.breadth = direction.breadth(of: item.label.size) | (metrics.isPicture ? 1 : 0)
    item.depth = direction.depth(of: item.label.size) + (direction.isVertical ? 0 : 2)
    if metrics.isPicture || !direction.isVertical { item.reach.upper = 1 }
    return item
  }
}
