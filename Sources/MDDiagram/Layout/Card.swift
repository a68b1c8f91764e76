/// The text of a node, and the box that it needs.
struct Card {
  let shape: Shape
  private let heading: TextBlock
  private let compartments: [TextBlock]
  private let isPicture: Bool

  init(_ node: Graph.Node, metrics: Metrics) {
    shape = node.shape
    isPicture = metrics.isPicture
    // These shapes grow in height with the width of their text.
    let isBulky = isPicture && [.diamond, .circle, .doubleCircle].contains(shape)
    heading = metrics.block(node.label, wrap: isBulky ? 16 : nil)
    // A member is easier to read on one line than a label is.
    compartments = node.compartments.filter { !$0.isEmpty }.map { metrics.list($0, wrap: metrics.wrap * 3 / 2) }
  }

  var size: Size {
    if shape == .start || shape == .stop { return Size(width: 1, height: 1) }
    var text = Size(width: max(heading.size.width, 1), height: max(heading.size.height, 1))
    for compartment in compartments {
      text.width = max(text.width, compartment.size.width)
      text.height += compartment.size.height + 1
    }
    let padding = isPicture ? picturePadding(around: text) : Size(width: 4, height: 2)
    return Size(width: text.width + padding.width, height: text.height + padding.height)
  }

  private func picturePadding(around text: Size) -> Size {
    switch shape {
    case .diamond where heading.isEmpty: return Size(width: 4, height: 2)
    case .diamond: return Size(width: text.width * text.height / (text.height + 2) + 5, height: text.height + 4)
    case .circle, .doubleCircle:
      let rows = (max(text.width, 2 * text.height) + text.height + 3) / 4 * 2 + (text.width < 3 ? 2 : 0)
      return Size(width: max(2 * rows + 1 - text.width, 3), height: rows + 1 - text.height)
    case .cylinder: return Size(width: 4, height: 4)
    case .rectangle, .rounded, .note: return Size(width: 4, height: 2)
    default: return Size(width: 6, height: 2)
    }
  }

  /// `rect` may be larger than `size`, to make room for edges.
  func add(to scene: inout Scene, in rect: Rect, node: Int? = nil) {
    var box = Scene.Box(rect: rect, shape: shape, node: node)
    var area = rect.padded(x: -2, y: -1)
    if !compartments.isEmpty { area.height = max(heading.size.height, 1) }
    scene.add(heading, in: area)
    for compartment in compartments {
      box.rules.append(area.maxY + 1 - rect.y)
      area.y = area.maxY + 2
      area.height = compartment.size.height
      scene.add(compartment, in: area, isCentered: false)
    }
    scene.boxes.append(box)
  }
}

extension Card {
  init(note label: Label, metrics: Metrics) {
    self.init(Graph.Node(label: label, shape: .note), metrics: metrics)
  }
}
