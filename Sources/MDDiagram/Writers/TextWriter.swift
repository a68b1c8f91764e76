/// Paints a scene on a grid of characters, from back to front.
///
/// Lines that join get a junction. Where two only cross, one is drawn unbroken over the other, so that a crossing is
/// never taken for a junction.
struct TextWriter {
  private struct Spot {
    var glyph: Unicode.Scalar = " "
    /// Of the outlines and guides.
    var ground: Arms = []
    /// Of the edges and messages.
    var arms: Arms = []
    var hasTurn = false
    var isActive = false
    /// The line of text that starts here.
    var label: Int?
  }

  private let glyphs: Glyphs
  private let width: Int
  private var spots: [Spot]
  private var labels: [TextBlock.Line] = []

  /// Nil if the grid would be too large. The scene starts at the origin.
  init?(_ scene: Scene, glyphs: Glyphs) {
    let bounds = scene.bounds
    guard bounds.height <= Limit.cells / max(bounds.width, 1) else { return nil }
    self.glyphs = glyphs
    width = bounds.width
    spots = Array(repeating: Spot(), count: bounds.width * bounds.height)
    for box in scene.boxes where box.shape == .frame { paint(box) }
    for line in scene.lines where line.isGuide { paint(guide: line) }
    for box in scene.boxes where box.shape != .frame { paint(box) }
    for line in scene.lines where !line.isGuide { paint(line) }
    for line in scene.lines { paintEnds(of: line, among: scene.boxes) }
    for text in scene.texts { paint(text) }
  }

  var rows: [[Diagram.Piece]] {
    stride(from: 0, to: spots.count, by: max(width, 1)).map { pieces(in: spots[$0..<$0 + width]) }
  }

  private func pieces(in row: ArraySlice<Spot>) -> [Diagram.Piece] {
    var pieces: [Diagram.Piece] = []
    var drawn = ""
    let last = row.lastIndex { $0.glyph != " " || $0.label != nil } ?? -1
    var index = row.startIndex
    while index <= last {
      guard let label = row[index].label else {
        drawn.unicodeScalars.append(row[index].glyph)
        index += 1
        continue
      }
      if !drawn.isEmpty { pieces.append(Diagram.Piece(text: drawn, isLabel: false)) }
      drawn = ""
      pieces.append(Diagram.Piece(text: labels[label].text, isLabel: true))
      index += labels[label].width
    }
    if !drawn.isEmpty { pieces.append(Diagram.Piece(text: drawn, isLabel: false)) }
    return pieces
  }

  private subscript(cell: Cell) -> Spot {
    get { spots[cell.y * width + cell.x] }
    set { spots[cell.y * width + cell.x] = newValue }
  }

  /// Calls `visit` with each cell of a path and the arms that the path has there.
  private static func walk(_ points: [Cell], visit: (Cell, Arms) -> Void) {
    guard var cell = points.first else { return }
    var back: Arms = []
    for point in points.dropFirst() {
      while cell != point {
        let step = cell.step(towards: point)
        visit(cell, back.union(Arms(step: step)))
        back = Arms(step: Cell(x: -step.x, y: -step.y))
        cell = cell + step
      }
    }
    visit(cell, back)
  }

  private mutating func clear(_ rect: Rect) {
    for y in rect.y..<rect.y + rect.height {
      for x in rect.x..<rect.x + rect.width { self[Cell(x: x, y: y)] = Spot() }
    }
  }

  private mutating func paintGround(_ points: [Cell], with table: Glyphs.Table) {
    Self.walk(points) { cell, arms in
      self[cell].ground.formUnion(arms)
      self[cell].glyph = (self[cell].isActive ? glyphs.active : table)[Int(self[cell].ground.rawValue)]
    }
  }

  private mutating func paint(_ box: Scene.Box) {
    let rect = box.rect
    let table = glyphs.table(for: box.shape)
    if box.shape != .frame { clear(rect) }
    paintGround(rect.corners + [rect.corners[0]], with: table)
    for rule in box.rules {
      paintGround([Cell(x: rect.x, y: rect.y + rule), Cell(x: rect.maxX, y: rect.y + rule)], with: table)
    }
    guard let symbol = glyphs.symbol(for: box.shape) else { return }
    let middle = Cell(x: rect.x + (rect.width - 1) / 2, y: rect.y + (rect.height - 1) / 2)
    self[middle].glyph = symbol
  }

  private mutating func paint(guide: Scene.Line) {
    if guide.stroke == .thick { Self.walk(guide.points) { cell, _ in self[cell].isActive = true } }
    paintGround(guide.points, with: guide.stroke == .dotted ? glyphs.dotted : glyphs.square)
  }

  private mutating func paint(_ line: Scene.Line) {
    let table = glyphs.table(for: line.stroke)
    Self.walk(line.points) { cell, arms in
      guard arms.rawValue.nonzeroBitCount == 2 else { return }
      var spot = self[cell]
      spot.arms.formUnion(arms)
      spot.hasTurn = spot.hasTurn || !arms.isStraight
      let isCrossing = spot.arms == .all && !spot.hasTurn
      if !isCrossing || arms == .vertical { spot.glyph = table[Int((isCrossing ? arms : spot.arms).rawValue)] }
      self[cell] = spot
    }
  }

  private mutating func paintEnds(of line: Scene.Line, among boxes: [Scene.Box]) {
    let points = line.points
    guard points.count >= 2 else { return }
    paint(line.tail, at: points[0], from: points[1], among: boxes)
    paint(line.head, at: points[points.count - 1], from: points[points.count - 2], among: boxes)
  }

  /// A marker stands in the last cell before the outline. A plain end joins the outline.
  private mutating func paint(_ marker: Marker, at end: Cell, from previous: Cell, among boxes: [Scene.Box]) {
    let outward = end.step(towards: previous)
    if let symbol = glyphs.symbol(for: marker, pointing: Arms(step: previous.step(towards: end))) {
      self[end + outward].glyph = symbol
      return
    }
    let spot = self[end]
    guard spot.ground.isStraight, !spot.ground.contains(Arms(step: outward)) else { return }
    let shape = boxes.last { $0.rect.contains(end) }?.shape ?? .rectangle
    let table = spot.isActive ? glyphs.active : glyphs.table(for: shape)
    self[end].arms.formUnion(Arms(step: outward))
    self[end].glyph = table[Int(spot.ground.union(self[end].arms).rawValue)]
  }

  private mutating func paint(_ text: Scene.Text) {
    let rect = text.rect
    if text.isOnLines { clear(rect) }
    let top = rect.y + (rect.height - text.block.lines.count) / 2
    for (index, line) in text.block.lines.enumerated() {
      let indent = text.isCentered ? (rect.width - line.width) / 2 : 0
      self[Cell(x: rect.x + indent, y: top + index)].label = labels.count
      labels.append(line)
    }
  }
}
