/// A diagram laid out in cells: what every layout makes and every writer reads.
struct Scene {
  struct Box {
    var rect: Rect
    var shape: Shape
    /// The rows, from the top of the box, that part its compartments.
    var rules: [Int] = []
    /// The node of the graph that it stands for.
    var node: Int?
  }

  struct Line {
    /// Each is in the row or the column of the one before. The ends lie on what the line joins.
    var points: [Cell]
    var stroke = Stroke.solid
    var tail = Marker.plain
    var head = Marker.plain
    /// A lifeline or the border of a block, which other lines pass over.
    var isGuide = false
    /// The edge of the graph that it stands for.
    var edge: Int?
    /// The group that routed it, by which the level around finds the stretch to go on from.
    var group: Int?
  }

  struct Text {
    /// The block stands in the middle of its height.
    var rect: Rect
    var block: TextBlock
    var isCentered = true
    /// Whether lines may run into it, and must leave a gap.
    var isOnLines = false
  }

  /// A frame comes before what it holds.
  var boxes: [Box] = []
  var lines: [Line] = []
  var texts: [Text] = []

  var bounds: Rect {
    var bounds = Rect()
    for box in boxes { bounds = bounds.union(box.rect) }
    for text in texts { bounds = bounds.union(text.rect) }
    for line in lines {
      for point in line.points { bounds = bounds.union(Rect(from: point, to: point)) }
    }
    return bounds
  }

  mutating func move(by offset: Cell) {
    for index in boxes.indices { boxes[index].rect = boxes[index].rect.moved(by: offset) }
    for index in texts.indices { texts[index].rect = texts[index].rect.moved(by: offset) }
    for index in lines.indices { lines[index].points = lines[index].points.map { $0 + offset } }
  }

  mutating func moveToOrigin() {
    let bounds = bounds
    move(by: Cell(x: -bounds.x, y: -bounds.y))
  }

  mutating func add(_ block: TextBlock, in rect: Rect, isCentered: Bool = true, isOnLines: Bool = false) {
    guard !block.isEmpty else { return }
    texts.append(Text(rect: rect, block: block, isCentered: isCentered, isOnLines: isOnLines))
  }
}

/// A label after wrapping.
struct TextBlock {
  struct Line: Equatable {
    let text: String
    let width: Int
  }

  var lines: [Line] = []

  var isEmpty: Bool { lines.isEmpty }
  var size: Size { Size(width: lines.reduce(0) { max($0, $1.width) }, height: lines.count) }
}

extension Scene.Line {
  /// Drops the points at which the line does not turn.
  mutating func simplify() {
    var kept: [Cell] = []
    for point in points where point != kept.last {
      if kept.count >= 2 {
        let before = kept[kept.count - 2]
        if before.x == point.x || before.y == point.y { kept.removeLast() }
      }
      kept.append(point)
    }
    points = kept
  }
}
