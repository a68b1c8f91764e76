/// Which edges of a folded graph may run as one line.
///
/// Edges that look alike at a node have one trunk there. An edge follows the trunk of its source, has one bend of its
/// own, and then follows the trunk of its target. It never joins before it has branched off, so a reader who follows
/// the lines finds no edge that is not there.
struct Trunks {
  private struct Look: Hashable {
    let node: Int
    let isSource: Bool
    let stroke: Stroke
    let marker: Marker
    let caption: [String]
  }

  /// The trunks of one edge.
  struct Pair {
    let source: Int
    let target: Int
    var isSourceLarger = true

    /// The edge stays on this one as far as it can.
    var larger: Int { isSourceLarger ? source : target }
  }

  private var pairs: [Pair] = []

  subscript(edge: Int) -> Pair { pairs[edge] }

  init(of graph: Graph) {
    var numbers: [Look: Int] = [:]
    var sizes: [Int] = []
    func join(_ end: Graph.End, isSource: Bool, stroke: Stroke) -> Int {
      let look = Look(
        node: end.node, isSource: isSource, stroke: stroke, marker: end.marker, caption: end.caption.lines)
      let number = numbers[look] ?? sizes.count
      numbers[look] = number
      if number == sizes.count { sizes.append(0) }
      sizes[number] += 1
      return number
    }
    for edge in graph.edges {
      let source = join(edge.source, isSource: true, stroke: edge.stroke)
      pairs.append(Pair(source: source, target: join(edge.target, isSource: false, stroke: edge.stroke)))
    }
    for edge in pairs.indices { pairs[edge].isSourceLarger = sizes[pairs[edge].source] >= sizes[pairs[edge].target] }
  }
}
