/// Collects nodes by name, and decides which group holds each.
///
/// As in Mermaid, a node belongs to the first group to close that mentions it.
struct GraphBuilder {
  private struct OpenGroup {
    let node: Int
    var mentions: [Int] = []
  }

  private var graph = Graph()
  private var nodesByName: [Span: Int] = [:]
  private var labellings: [Int: Labelling] = [:]
  private var openGroups: [OpenGroup] = []

  var currentGroup: Int? { openGroups.last?.node }

  subscript(node: Int) -> Graph.Node {
    get { graph.nodes[node] }
    set { graph.nodes[node] = newValue }
  }

  /// Finds or adds a node, and counts as a mention of it.
  mutating func node(named name: Span, shape: Shape = .rectangle) throws(Refusal) -> Int {
    if let node = nodesByName[name] {
      mention(node)
      return node
    }
    let node = try addNode(Label(name), shape: shape)
    nodesByName[name] = node
    return node
  }

  mutating func addNode(_ label: Label, shape: Shape) throws(Refusal) -> Int {
    try require(graph.nodes.count < Limit.nodes)
    graph.nodes.append(Graph.Node(label: label, shape: shape))
    mention(graph.nodes.count - 1)
    return graph.nodes.count - 1
  }

  /// The first label takes the place of the node's name.
  mutating func label(_ node: Int, with text: Span) throws(Refusal) {
    graph.nodes[node].label = try labellings[node, default: Labelling()].add(Label(text))
  }

  mutating func add(_ edge: Graph.Edge) throws(Refusal) {
    try require(graph.edges.count < Limit.edges)
    graph.edges.append(edge)
  }

  mutating func append(_ text: Label, toCompartment index: Int, of node: Int) throws(Refusal) {
    while graph.nodes[node].compartments.count <= index { graph.nodes[node].compartments.append(Label()) }
    graph.nodes[node].compartments[index].lines += text.lines
    try require(graph.nodes[node].compartments[index].lines.count <= Limit.compartmentLines)
  }

  mutating func addNote(_ label: Label, on node: Int) throws(Refusal) {
    let note = try addNode(label, shape: .note)
    graph.nodes[note].parent = graph.nodes[node].parent
    try add(Graph.Edge(source: Graph.End(node: node), target: Graph.End(node: note), stroke: .dotted))
  }

  /// A group stays a group when a later line gives its name a shape.
  mutating func setShape(_ shape: Shape, of node: Int) {
    if !graph.nodes[node].isGroup { graph.nodes[node].shape = shape }
  }

  mutating func setDirection(_ direction: Direction) {
    if let currentGroup { graph.nodes[currentGroup].direction = direction } else { graph.direction = direction }
  }

  mutating func open(group node: Int) throws(Refusal) {
    try require(openGroups.count < Limit.nesting)
    graph.nodes[node].shape = .frame
    openGroups.append(OpenGroup(node: node))
  }

  mutating func closeGroup() throws(Refusal) {
    guard let group = openGroups.popLast() else { throw Refusal() }
    adopt(group.mentions, into: group.node)
  }

  /// Puts what the open group has mentioned since the last call into a nameless group of its own.
  mutating func closeRegion() throws(Refusal) {
    guard let group = openGroups.popLast() else { throw Refusal() }
    openGroups.append(OpenGroup(node: group.node))
    let region = try addNode(Label(), shape: .frame)
    graph.nodes[region].parent = group.node
    graph.nodes[region].direction = graph.nodes[group.node].direction
    adopt(group.mentions, into: region)
  }

  /// Closes the groups that a source still arriving has left open.
  mutating func finish() throws(Refusal) -> Graph {
    while currentGroup != nil { try closeGroup() }
    try require(!graph.nodes.isEmpty)
    for node in graph.nodes {
      try require(depth(of: node) <= Limit.nesting)
    }
    return graph
  }

  private func depth(of node: Graph.Node) -> Int {
    node.parent.map { depth(of: graph.nodes[$0]) + 1 } ?? 0
  }

  private mutating func mention(_ node: Int) {
    if !openGroups.isEmpty { openGroups[openGroups.count - 1].mentions.append(node) }
  }

  private mutating func adopt(_ nodes: [Int], into group: Int) {
    for node in nodes where graph.nodes[node].parent == nil {
      let isOpen = openGroups.contains { $0.node == node }
      let wouldHoldItself = node == group || graph.isNode(group, within: node)
      if !isOpen && !wouldHoldItself { graph.nodes[node].parent = group }
    }
  }
}
