extension Level {
  /// For each link, the bundle that it belongs to, if any.
  ///
  /// In `A & B --> C & D` every source leads to every target, so the edges can pass through one bend without
  /// suggesting an edge that is not there.
  func bundles(in ranking: Ranking) -> [Int?] {
    let isEligible = ranking.links.map { canBeBundled($0, ranks: ranking.ranks) }
    var targets = [[Int]](repeating: [], count: ranking.members.count)
    for (link, isEligible) in zip(ranking.links, isEligible) where isEligible {
      targets[link.source].append(link.target)
    }
    targets = targets.map { $0.sorted() }
    return zip(ranking.links, isEligible).map { link, isEligible in
      let own = targets[link.source]
      guard isEligible, own.count > 1, targets.count(where: { $0 == own }) > 1 else { return nil }
      return targets.firstIndex(of: own)
    }
  }

  private func canBeBundled(_ link: Ranking.Link, ranks: [Int]) -> Bool {
    let edge = graph.edges[link.edge]
    let isPlainArrow = (edge.source.marker, edge.stroke, edge.target.marker) == (.plain, .solid, .arrow)
    let hasNoText = [edge.label, edge.source.caption, edge.target.caption].allSatisfy { $0.isEmpty }
    let hasNoGate = (items[link.source].node, items[link.target].node) == (edge.source.node, edge.target.node)
    return [isPlainArrow, hasNoText, hasNoGate, ranks[link.target] == ranks[link.source] + 1].allSatisfy { $0 }
  }
}
