/// Where an edge crosses the frame of a group.
struct Gate {
  let edge: Int
  let side: Side
  /// Whether the source of the edge is the end inside.
  let leaves: Bool
  /// Gates stand in this order. The group is free to order those that tie.
  let order: Int
  /// Whether the edge joins the group to its own member, and so ends at the frame.
  var isEnd = false
  /// Edges on one trunk pass the frame together.
  var trunk: Int?
  /// Across the flow, once the group is laid out.
  var position = 0
}

/// The members of a group, laid out.
struct Cluster {
  /// What a frame adds to the width of its members.
  static let frameBreadth = 4

  var scene: Scene
  let gates: [Gate]
  let direction: Direction
  private(set) var frame = Rect()

  /// Puts the title above the members, clear of the edges that come in there, and the frame around both.
  mutating func addFrame(title: TextBlock) {
    var content = scene.bounds
    // A dot fills its whole row, and would touch the title.
    let startsWithDot = scene.boxes.contains { $0.shape == .start && $0.rect.y == content.y }
    if startsWithDot, !title.isEmpty { content.y -= 1 }
    let origin = Cell(x: column(forTitle: title.size.width, above: content), y: content.y - title.size.height)
    scene.add(title, in: Rect(origin: origin, size: title.size), isCentered: false)
    frame = scene.bounds.padded(x: 2, y: 1)
    for side in Side.both { endEdges(on: side) }
  }

  /// Takes the edges between the group and its members on to the frame, which moves out to leave room for a marker.
  private mutating func endEdges(on side: Side) {
    let ends = gates.filter { $0.isEnd && $0.side == side }
    guard !ends.isEmpty else { return }
    let outward = direction.cell(across: 0, along: side == .upper ? -1 : 1)
    frame = frame.union(frame.moved(by: outward))
    let corner = frame.corners[outward.x + outward.y < 0 ? 0 : 2]
    for gate in ends {
      guard let index = scene.lines.firstIndex(where: { $0.edge == gate.edge }) else { continue }
      let end = direction.isVertical ? Cell(x: gate.position, y: corner.y) : Cell(x: corner.x, y: gate.position)
      scene.lines[index].points.insert(end, at: side == .upper ? 0 : scene.lines[index].points.count)
    }
  }

  private func column(forTitle width: Int, above content: Rect) -> Int {
    let top: Side = direction.isBackward ? .lower : .upper
    let lines = gates.filter { direction.isVertical && $0.side == top }.map { $0.position }.sorted()
    var column = content.x
    for line in lines {
      if column + width < line { return column }
      column = line + 2
    }
    guard let first = lines.first else { return column }
    let beforeFirst = first - 1 - width
    let growsLessToTheLeft = content.x - beforeFirst <= column + width - 1 - content.maxX
    return growsLessToTheLeft ? beforeFirst : column
  }
}
