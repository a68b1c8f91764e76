import MDRender

/// A delimiter that can be stroked at any height.
struct Bracket: Equatable {
  enum Shape { case round, square, doubleSquare, curly, angle, floor, ceiling, bar, doubleBar }

  private static let pairs: [(opening: String, closing: String, shape: Shape)] = [
    ("(", ")", .round), ("[", "]", .square), ("⟦", "⟧", .doubleSquare), ("{", "}", .curly), ("⟨", "⟩", .angle),
    ("⌊", "⌋", .floor), ("⌈", "⌉", .ceiling), ("|", "|", .bar), ("‖", "‖", .doubleBar),
  ]

  let shape: Shape
  let isMirrored: Bool

  init?(_ symbol: String) {
    guard let pair = Self.pairs.first(where: { $0.opening == symbol || $0.closing == symbol }) else { return nil }
    shape = pair.shape
    isMirrored = symbol != pair.opening
  }

  /// The strokes of a bracket that starts at `x` = 0 and goes to `y` = ±`reach`.
  func strokes(reach: Double, em: Double) -> (paths: [[Formula.Point]], width: Double) {
    let width = width(reach: reach, em: em)
    let paths = openingStrokes(width: width, reach: reach)
    guard isMirrored else { return (paths, width) }
    return (paths.map { $0.map { Formula.Point(x: width - $0.x, y: $0.y) } }, width)
  }

  private func width(reach: Double, em: Double) -> Double {
    switch shape {
    case .bar: 0
    case .doubleBar: 0.2 * em
    case .square, .floor, .ceiling: 0.24 * em
    case .round, .angle: min(0.12 * em + 0.16 * reach, 0.45 * em)
    case .curly, .doubleSquare: min(0.26 * em + 0.12 * reach, 0.5 * em)
    }
  }

  private func openingStrokes(width: Double, reach: Double) -> [[Formula.Point]] {
    let square = Pen.lines((width, -reach), (0, -reach), (0, reach), (width, reach))
    func bar(at x: Double) -> [Formula.Point] { Pen.lines((x, -reach), (x, reach)) }
    switch shape {
    case .round:
      // A very tall one is straight in the middle.
      let straight = max(0, reach - 4 * width)
      let bend = reach - straight
      let pen = Pen(at: (width, -reach))
        .curve((0.3 * width, 0.28 * bend - reach), (0, 0.62 * bend - reach), to: (0, -straight))
        .line(to: (0, straight))
        .curve((0, reach - 0.62 * bend), (0.3 * width, reach - 0.28 * bend), to: (width, reach))
      return [pen.points]
    case .square: return [square]
    case .doubleSquare: return [square, bar(at: 0.45 * width)]
    case .curly: return [Pen.brace(depth: width, reach: reach)]
    case .angle: return [Pen.lines((width, -reach), (0, 0), (width, reach))]
    case .floor: return [Array(square.dropFirst())]
    case .ceiling: return [Array(square.dropLast())]
    case .bar: return [bar(at: 0)]
    case .doubleBar: return [bar(at: 0), bar(at: width)]
    }
  }
}

extension Bracket {
  enum Side { case opening, closing }

  /// Which nodes of a row open and close brackets. One that is still open at the end counts, unless it is a bar, which
  /// may as well mean "given" or "at".
  static func sides(in nodes: [MathNode]) -> [Side?] {
    var sides = [Side?](repeating: nil, count: nodes.count)
    var open: [(index: Int, bar: Bracket?)] = []
    for (index, node) in nodes.enumerated() {
      guard case .symbol(let symbol, let role) = node.nucleus, let bracket = Bracket(symbol) else { continue }
      if role == .opening {
        sides[index] = .opening
        open.append((index, nil))
      } else if role == .closing {
        // Bars that found no partner within these brackets have none.
        while open.last?.bar != nil { open.removeLast() }
        if open.popLast() != nil { sides[index] = .closing }
      } else if let partner = open.last, partner.bar == bracket {
        open.removeLast()
        sides[partner.index] = .opening
        sides[index] = .closing
      } else {
        open.append((index, bracket))
      }
    }
    return sides
  }
}

extension MathNode {
  /// The parser makes a row of a base and its primes or its degree sign.
  var marked: (base: MathNode, mark: String)? {
    guard case .row(let nodes) = self, nodes.count == 2, case .symbol(let mark, _) = nodes[1] else { return nil }
    return mark == "°" || mark.first == "′" ? (nodes[0], mark) : nil
  }

  /// It without its scripts and primes.
  var nucleus: MathNode {
    if case .scripts(let base, _, _) = self { return base.nucleus }
    return marked?.base.nucleus ?? self
  }
}
