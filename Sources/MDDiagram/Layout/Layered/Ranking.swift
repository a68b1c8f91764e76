/// Gives each member of a group a rank, so that edges run from lower ranks to higher ones, except those that close a
/// cycle.
struct Ranking {
  /// An edge between two members, which may be groups that hold its real ends.
  struct Link {
    let edge: Int
    let source: Int
    let target: Int
    /// The rank above which its label stands, if not in the middle.
    var labelGap: Int?
  }

  private let group: Int?
  /// Nodes of the graph. Links and ranks go by the index in this list.
  let members: [Int]
  var links: [Link] = []
  var ranks: [Int]
  private(set) var gateCount = 0

  var rankCount: Int { (ranks.max() ?? 0) + 1 }
  var edgeLength: Int { links.reduce(gateCount * rankCount) { $0 + abs(ranks[$1.target] - ranks[$1.source]) } }

  init(of group: Int?, in graph: Graph) {
    self.group = group
    members = graph.nodes.indices.filter { graph.nodes[$0].parent == group }
    ranks = members.map { _ in 0 }
    var indices = [Int](repeating: 0, count: graph.nodes.count)
    for (index, member) in members.enumerated() { indices[member] = index }
    for (index, edge) in graph.edges.enumerated() {
      switch (graph.member(of: group, holding: edge.source.node), graph.member(of: group, holding: edge.target.node)) {
      case (let source?, let target?):
        if source != target { links.append(Link(edge: index, source: indices[source], target: indices[target])) }
      case (nil, nil): break
      default: gateCount += 1
      }
    }
    rank(in: flowOrder())
  }

  /// The member that an edge leads to from its gate.
  func member(behind gate: Gate, in graph: Graph) -> Int? {
    let edge = graph.edges[gate.edge]
    let node = graph.member(of: group, holding: gate.leaves ? edge.source.node : edge.target.node)
    return members.firstIndex { $0 == node }
  }

  /// Leaves the first rank empty.
  mutating func moveDown() {
    ranks = ranks.map { $0 + 1 }
    for index in links.indices { links[index].labelGap = links[index].labelGap.map { $0 + 1 } }
  }

  /// The reverse of the order in which a depth-first search leaves the members. Only links that close a cycle run
  /// against it.
  private func flowOrder() -> [Int] {
    var targets = [[Int]](repeating: [], count: members.count)
    for link in links.reversed() { targets[link.source].append(link.target) }
    var isSeen = members.map { _ in false }
    var finished: [Int] = []
    // Authors start with what comes first, so the search does.
    for root in links.map({ $0.source }) + members.indices where !isSeen[root] {
      isSeen[root] = true
      var path = [root]
      while let member = path.last {
        if let target = targets[member].popLast() {
          if !isSeen[target] { path.append(target) }
          isSeen[target] = true
        } else {
          finished.append(path.removeLast())
        }
      }
    }
    return finished.reversed()
  }

  private mutating func rank(in order: [Int]) {
    var places = order
    for (place, member) in order.enumerated() { places[member] = place }
    var followers = [[Int]](repeating: [], count: members.count)
    var leaderCounts = members.map { _ in 0 }
    for link in links {
      let leader = order[min(places[link.source], places[link.target])]
      let follower = order[max(places[link.source], places[link.target])]
      followers[leader].append(follower)
      leaderCounts[follower] += 1
    }
    for member in order {
      for follower in followers[member] { ranks[follower] = max(ranks[follower], ranks[member] + 1) }
    }
    // Moving down shortens the edges of a member that has more below it than above.
    for member in order.reversed() where followers[member].count > leaderCounts[member] {
      ranks[member] = (followers[member].map { ranks[$0] }.min() ?? 1) - 1
    }
  }
}
