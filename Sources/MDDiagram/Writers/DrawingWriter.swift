/// Turns the cells of a scene into points.
///
/// The colour behind a drawing is unknown, so nothing can be painted over: a line is cut where a label or a note is.
struct DrawingWriter {
  private static let fontSize = 13.0
  private static let cornerRadius = 6.0

  private let scene: Scene
  private let gaps: [Outline]
  private var paths: [Path] = []

  static func drawing(of scene: Scene, alternative: String) -> Diagram.Drawing {
    var writer = DrawingWriter(scene: scene)
    for box in scene.boxes { writer.add(box) }
    for line in scene.lines where line.points.count >= 2 { writer.add(line) }
    let bounds = scene.bounds
    return Diagram.Drawing(
      width: Double(bounds.width + 1) * Point.cellWidth + 1, height: Double(bounds.height) * Point.cellHeight + 5,
      paths: writer.paths, texts: scene.texts.flatMap { texts(of: $0) }, alternative: alternative)
  }

  private init(scene: Scene) {
    self.scene = scene
    let labels = scene.texts.filter { $0.isOnLines }.map { Outline($0.rect).inset(x: -4, y: -9) }
    gaps = labels + scene.boxes.filter { $0.shape == .note && $0.node == nil }.map { Outline($0.rect) }
  }

  private static func texts(of text: Scene.Text) -> [Diagram.Drawing.Text] {
    let outline = Outline(text.rect)
    let x = text.isCentered ? outline.middle.x : outline.left - Point.cellWidth / 2
    let top = outline.middle.y - Double(text.block.lines.count - 1) * Point.cellHeight / 2
    return text.block.lines.enumerated().map { index, line in
      let position = Point(x: x, y: top + Double(index) * Point.cellHeight)
      return Diagram.Drawing.Text(
        string: line.text, position: position, isCentered: text.isCentered, fontSize: fontSize)
    }
  }

  private mutating func add(_ box: Scene.Box) {
    let outline = Outline(box.rect)
    var path = Path(points: outline.points(of: box.shape), isClosed: true, fillOpacity: 0.06)
    if box.shape == .bar { path.fillOpacity = 1 }
    if box.shape == .frame {
      path.fillOpacity = 0.03
      path.strokeOpacity = 0.35
    }
    paths += [path] + outline.details(of: box.shape)
    for rule in box.rules {
      let y = outline.top + Double(rule) * Point.cellHeight
      paths.append(Path(points: [Point(x: outline.left, y: y), Point(x: outline.right, y: y)], strokeOpacity: 0.5))
    }
  }

  private mutating func add(_ line: Scene.Line) {
    var points = line.points.map { Point($0) }
    for (marker, cell) in [(line.head, line.points[points.count - 1]), (line.tail, line.points[0])] {
      let previous = points[points.count - 2]
      let tip = contact(at: cell, from: previous)
      paths += marker.paths(at: tip, from: previous)
      points[points.count - 1] = tip.moved(marker.length, towards: previous)
      points.reverse()
    }
    for stretch in stretches(of: points) {
      var path = Path(points: line.isGuide ? stretch : Self.rounded(stretch), isDashed: line.stroke == .dotted)
      if line.stroke == .thick { path.lineWidth = line.isGuide ? 6 : 2.5 }
      if line.isGuide { path.strokeOpacity = 0.35 }
      paths.append(path)
    }
  }

  /// Where a line meets the true outline of the box at `cell`, which for a diamond is some way past that cell.
  private func contact(at cell: Cell, from previous: Point) -> Point {
    let end = Point(cell)
    guard let box = scene.boxes.last(where: { $0.shape != .frame && $0.rect.contains(cell) }) else { return end }
    let outline = Outline(box.rect).points(of: box.shape)
    let isUpright = previous.x == end.x
    var nearest: Point?
    for (first, second) in zip(outline, outline.dropFirst() + outline.prefix(1)) {
      let share = isUpright ? (end.x - first.x) / (second.x - first.x) : (end.y - first.y) / (second.y - first.y)
      guard share >= 0, share <= 1 else { continue }
      let hit =
        isUpright
        ? Point(x: end.x, y: first.y + (second.y - first.y) * share)
        : Point(x: first.x + (second.x - first.x) * share, y: end.y)
      if hit.distance(to: previous) < nearest?.distance(to: previous) ?? .infinity { nearest = hit }
    }
    return nearest ?? end
  }

  /// The parts of a path that lie outside every gap.
  private func stretches(of points: [Point]) -> [[Point]] {
    var stretches = [[points[0]]]
    for (start, end) in zip(points, points.dropFirst()) {
      let cuts = gaps.compactMap { Self.cut(from: start, to: end, by: $0) }
      for cut in cuts.sorted(by: { $0.lowerBound < $1.lowerBound }) {
        stretches[stretches.count - 1].append(start.moved(cut.lowerBound, towards: end))
        stretches.append([start.moved(cut.upperBound, towards: end)])
      }
      stretches[stretches.count - 1].append(end)
    }
    return stretches.filter { $0.count > 2 || $0[0] != $0[1] }
  }

  /// The distances from `start` between which a straight line is inside `gap`.
  private static func cut(from start: Point, to end: Point, by gap: Outline) -> Range<Double>? {
    let isBeside = max(start.x, end.x) <= gap.left || min(start.x, end.x) >= gap.right
    let isAboveOrBelow = max(start.y, end.y) <= gap.top || min(start.y, end.y) >= gap.bottom
    guard !isBeside, !isAboveOrBelow else { return nil }
    let distances = [start, end].map {
      start.distance(to: Point(x: min(max($0.x, gap.left), gap.right), y: min(max($0.y, gap.top), gap.bottom)))
    }
    return distances[0] < distances[1] ? distances[0]..<distances[1] : nil
  }

  private static func rounded(_ points: [Point]) -> [Point] {
    var result = [points[0]]
    for index in points.indices.dropFirst().dropLast() {
      let corner = points[index]
      let radius = min(
        cornerRadius, corner.distance(to: points[index - 1]) / 2, corner.distance(to: points[index + 1]) / 2)
      let start = corner.moved(radius, towards: points[index - 1])
      result += Outline.arc(from: start, around: corner, to: corner.moved(radius, towards: points[index + 1]))
    }
    return result + points.suffix(1)
  }
}
