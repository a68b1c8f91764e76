extension Marker {
  /// How far before its end a line stops, so that it does not show through the marker.
  var length: Double {
    switch self {
    case .arrow, .circle: 8
    case .triangle: 12
    case .diamond, .hollowDiamond: 16
    case .zeroOrOne, .zeroOrMore: 20
    default: 0
    }
  }

  /// The marker at `tip`, on a line that comes from `previous`.
  func paths(at tip: Point, from previous: Point) -> [Path] {
    /// Pairs of a distance back from the tip and a distance to the side.
    func path(_ pairs: [Double], fill: Double? = nil) -> Path {
      let points = Outline.path(pairs).map { tip.moved($0.x, towards: previous, aside: $0.y) }
      return Path(points: points, isClosed: fill != nil, fillOpacity: fill ?? 0)
    }
    func ring(at distance: Double) -> Path {
      Outline.disc(at: tip.moved(distance, towards: previous), radius: 4, fill: 0)
    }
    func bar(at distance: Double) -> Path { path([distance, -5, distance, 5]) }
    let foot = path([0, -6, 10, 0, 0, 6])
    let stem = path([0, 0, 12, 0])
    switch self {
    case .plain: return []
    case .arrow: return [path([1, 0, 8, -3.5, 8, 3.5], fill: 1)]
    case .openArrow: return [path([8, -4, 0, 0, 8, 4])]
    case .circle: return [ring(at: 4)]
    case .cross: return [path([3, -4, 11, 4]), path([3, 4, 11, -4])]
    case .triangle: return [path([0, 0, 12, -7, 12, 7], fill: 0)]
    case .diamond, .hollowDiamond: return [path([0, 0, 8, -5, 16, 0, 8, 5], fill: self == .diamond ? 1 : 0)]
    case .one: return [bar(at: 7), bar(at: 11)]
    case .zeroOrOne: return [stem, bar(at: 7), ring(at: 16)]
    case .oneOrMore: return [foot, bar(at: 13)]
    case .zeroOrMore: return [stem, foot, ring(at: 16)]
    }
  }
}
