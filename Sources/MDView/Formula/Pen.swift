/// Collects the points of a path, and turns curves into short lines, which every toolkit can draw.
struct Pen {
  typealias Pair = (x: Double, y: Double)

  private static let stepsInCurve = 10

  private(set) var points: [Formula.Point]
  private var position: Pair

  init(at start: Pair) {
    points = [Formula.Point(x: start.x, y: start.y)]
    position = start
  }

  /// Straight lines through corners.
  static func lines(_ corners: Pair...) -> [Formula.Point] { corners.map { Formula.Point(x: $0.x, y: $0.y) } }

  static func circle(around center: Pair, radius: Double) -> [Formula.Point] {
    let handle = radius * 4 / 3
    let (left, right) = (center.x - radius, center.x + radius)
    return Pen(at: (left, center.y))
      .curve((left, center.y - handle), (right, center.y - handle), to: (right, center.y))
      .curve((right, center.y + handle), (left, center.y + handle), to: (left, center.y)).points
  }

  /// An opening brace whose tip is at `x` = 0, and whose ends are at `x` = `depth` and `y` = ±`reach`.
  static func brace(depth: Double, reach: Double) -> [Formula.Point] {
    let stem = depth / 2
    let bend = min(depth * 0.7, reach / 2)
    let upperHalf = Pen(at: (depth, -reach))
      .curve((stem, -reach), (stem, bend / 2 - reach), to: (stem, bend - reach))
      .line(to: (stem, -bend))
      .curve((stem, -bend / 2), (stem, -bend / 6), to: (0, 0)).points
    return upperHalf + upperHalf.dropLast().reversed().map { Formula.Point(x: $0.x, y: -$0.y) }
  }

  func line(to end: Pair) -> Pen {
    var pen = self
    pen.points.append(Formula.Point(x: end.x, y: end.y))
    pen.position = end
    return pen
  }

  /// A cubic Bézier curve.
  func curve(_ first: Pair, _ second: Pair, to end: Pair) -> Pen {
    var pen = self
    for step in 1..<Self.stepsInCurve {
      let share = Double(step) / Double(Self.stepsInCurve)
      let x = Self.blend(position.x, first.x, second.x, end.x, at: share)
      let y = Self.blend(position.y, first.y, second.y, end.y, at: share)
      pen.points.append(Formula.Point(x: x, y: y))
    }
    return pen.line(to: end)
  }

  private static func blend(_ start: Double, _ first: Double, _ second: Double, _ end: Double, at share: Double)
    -> Double
  {
    let rest = 1 - share
    let early = rest * rest * (rest * start + 3 * share * first)
    let late = share * share * (3 * rest * second + share * end)
    return early + late
  }
}
