typealias Point = Diagram.Drawing.Point
typealias Path = Diagram.Drawing.Path

extension Point {
  static let cellWidth = 8.0
  static let cellHeight = 16.0

  /// The middle of a cell. The half point puts a thin line on whole pixels.
  init(_ cell: Cell) {
    self.init(x: Double(cell.x + 1) * Self.cellWidth + 0.5, y: Double(cell.y + 1) * Self.cellHeight - 5.5)
  }

  /// To a point in the same row or column.
  func distance(to other: Point) -> Double { abs(other.x - x) + abs(other.y - y) }

  /// A point `distance` nearer to one in the same row or column, and `aside` off the line between them.
  func moved(_ distance: Double, towards other: Point, aside: Double = 0) -> Point {
    let length = max(self.distance(to: other), 0.001)
    let stepX = (other.x - x) / length
    let stepY = (other.y - y) / length
    return Point(x: x + stepX * distance - stepY * aside, y: y + stepY * distance + stepX * aside)
  }
}

/// The edges of a box, in points, and the shapes that fill them.
struct Outline {
  /// Every 15 degrees of a quarter circle.
  private static let sines = [0, 0.259, 0.5, 0.707, 0.866, 0.966, 1]

  var left: Double
  var top: Double
  var right: Double
  var bottom: Double

  var middle: Point { Point(x: (left + right) / 2, y: (top + bottom) / 2) }

  func inset(x: Double, y: Double) -> Outline {
    Outline(left: left + x, top: top + y, right: right - x, bottom: bottom - y)
  }

  /// The outer path of a shape, clockwise.
  func points(of shape: Shape) -> [Point] {
    let slant = 10.0
    switch shape {
    case .rectangle, .subroutine: return rounded(2)
    case .bar: return inset(x: -2.5, y: -2.5).rounded(2)
    case .frame: return rounded(6)
    case .rounded: return rounded(9)
    case .stadium, .circle, .doubleCircle: return rounded(min(right - left, bottom - top) / 2)
    case .start, .stop: return left == right ? Outline(around: middle, radius: 7).rounded(7) : rounded(9)
    case .cylinder: return rounded(x: (right - left) / 2, y: 7)
    case .diamond: return Self.path([middle.x, top, right, middle.y, middle.x, bottom, left, middle.y])
    case .hexagon:
      let upper = [left, middle.y, left + slant, top, right - slant, top]
      return Self.path(upper + [right, middle.y, right - slant, bottom, left + slant, bottom])
    case .flag: return Self.path([left, top, right, top, right, bottom, left, bottom, left + slant, middle.y])
    case .leaningRight: return Self.path([left + slant, top, right, top, right - slant, bottom, left, bottom])
    case .leaningLeft: return Self.path([left, top, right - slant, top, right, bottom, left + slant, bottom])
    case .trapezoid: return Self.path([left + slant, top, right - slant, top, right, bottom, left, bottom])
    case .invertedTrapezoid: return Self.path([left, top, right, top, right - slant, bottom, left + slant, bottom])
    case .note: return Self.path([left, top, right - 8, top, right, top + 8, right, bottom, left, bottom])
    }
  }

  /// What a shape has inside its outer path.
  func details(of shape: Shape) -> [Path] {
    switch shape {
    case .subroutine: return [left + 7, right - 7].map { Path(points: Self.path([$0, top, $0, bottom])) }
    case .doubleCircle: return [Path(points: inset(x: 4, y: 4).points(of: .circle), isClosed: true)]
    case .note: return [Path(points: Self.path([right - 8, top, right - 8, top + 8, right, top + 8]))]
    case .cylinder:
      let lid = Outline(left: left, top: top, right: right, bottom: top + 14).points(of: .cylinder)
      return [Path(points: Array(lid[(lid.count / 2)...]))]
    case .start: return [Self.disc(at: middle, radius: 7, fill: 1)]
    case .stop: return [Self.disc(at: middle, radius: 7, fill: 0), Self.disc(at: middle, radius: 3.5, fill: 1)]
    default: return []
    }
  }

  static func disc(at middle: Point, radius: Double, fill: Double) -> Path {
    Path(points: Outline(around: middle, radius: radius).rounded(radius), isClosed: true, fillOpacity: fill)
  }

  /// A quarter of an ellipse from `start` to `end`, in place of the right angle at `corner`.
  static func arc(from start: Point, around corner: Point, to end: Point) -> [Point] {
    let length = start.distance(to: end)
    return stride(from: 0, through: 6, by: length < 6 ? 6 : length < 13 ? 2 : 1).map { step in
      let fromStart = 1 - sines[step]
      let fromEnd = 1 - sines[6 - step]
      return Point(
        x: corner.x + (start.x - corner.x) * fromStart + (end.x - corner.x) * fromEnd,
        y: corner.y + (start.y - corner.y) * fromStart + (end.y - corner.y) * fromEnd)
    }
  }

  private func rounded(_ radius: Double) -> [Point] { rounded(x: radius, y: radius) }

  private func rounded(x: Double, y: Double) -> [Point] {
    let corners = Self.path([left, top, right, top, right, bottom, left, bottom])
    return corners.indices.flatMap { index in
      let corner = corners[index]
      let startsUpright = index.isMultiple(of: 2)
      let start = corner.moved(startsUpright ? y : x, towards: corners[(index + 3) % 4])
      let end = corner.moved(startsUpright ? x : y, towards: corners[(index + 1) % 4])
      return Self.arc(from: start, around: corner, to: end)
    }
  }

  static func path(_ coordinates: [Double]) -> [Point] {
    stride(from: 0, to: coordinates.count, by: 2).map { Point(x: coordinates[$0], y: coordinates[$0 + 1]) }
  }
}

extension Outline {
  init(_ rect: Rect) {
    let first = Point(Cell(x: rect.x, y: rect.y))
    let last = Point(Cell(x: rect.maxX, y: rect.maxY))
    self.init(left: first.x, top: first.y, right: last.x, bottom: last.y)
  }

  init(around middle: Point, radius: Double) {
    self.init(left: middle.x - radius, top: middle.y - radius, right: middle.x + radius, bottom: middle.y + radius)
  }
}
