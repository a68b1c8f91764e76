/// A flowchart, or a state, class or entity-relationship diagram.
struct Graph {
  struct Node {
    var label: Label
    var shape: Shape
    /// The lists below the label, such as the fields and the methods of a class.
    var compartments: [Label] = []
    /// The group that holds it.
    var parent: Int?
    /// What a group asks for its members.
    var direction: Direction?

    /// All of its text.
    var lines: [String] { label.lines + compartments.flatMap { $0.lines } }
    var isGroup: Bool { shape == .frame }
  }

  struct End {
    var node: Int
    var marker = Marker.plain
    /// Text beside the end, such as a multiplicity.
    var caption = Label()

    /// The caption where a crow's foot cannot be drawn.
    var writtenCaption: Label { marker.cardinality.map { Label(lines: [$0]) } ?? caption }
  }

  struct Edge {
    var source: End
    var target: End
    var stroke = Stroke.solid
    var label = Label()
  }

  var direction = Direction.down
  var nodes: [Node] = []
  var edges: [Edge] = []

  /// The member of `group` that is `node` or holds it. A nil group is the whole graph.
  func member(of group: Int?, holding node: Int) -> Int? {
    var member = node
    while nodes[member].parent != group {
      guard let parent = nodes[member].parent else { return nil }
      member = parent
    }
    return member
  }

  func isNode(_ node: Int, within group: Int) -> Bool {
    member(of: group, holding: node) != nil
  }
}

enum Direction {
  case down, up, right, left

  var isVertical: Bool { self == .down || self == .up }
  var isBackward: Bool { self == .up || self == .left }
  var turned: Direction { isVertical ? .right : .down }
}

enum Shape {
  case rectangle, rounded, stadium, circle, doubleCircle, subroutine, cylinder, diamond, hexagon, flag
  case leaningRight, leaningLeft, trapezoid, invertedTrapezoid
  case note, start, stop, bar
  /// A group of other nodes.
  case frame
}

enum Stroke {
  case solid, dotted, thick, invisible
}

/// What a line ends in.
enum Marker {
  case plain, arrow, openArrow, circle, cross, triangle, diamond, hollowDiamond
  case one, zeroOrOne, oneOrMore, zeroOrMore

  /// How a crow's foot is written where it cannot be drawn.
  var cardinality: String? {
    switch self {
    case .one: "1"
    case .zeroOrOne: "0..1"
    case .oneOrMore: "1..*"
    case .zeroOrMore: "0..*"
    default: nil
    }
  }
}
