/// The layered layout speaks as if every graph ran downwards: layers are upper or lower, and positions run across.
enum Side {
  case upper, lower

  static let both: [Side] = [.upper, .lower]

  var opposite: Side { self == .upper ? .lower : .upper }
}

/// A value for each side.
struct Sides<Value> {
  var upper: Value
  var lower: Value

  subscript(side: Side) -> Value {
    get { side == .upper ? upper : lower }
    _modify {
      if side == .upper { yield &upper } else { yield &lower }
    }
  }
}

extension Sides: Equatable where Value: Equatable {}
extension Sides: Hashable where Value: Hashable {}

extension Direction {
  /// A size across the flow.
  func breadth(of size: Size) -> Int { isVertical ? size.width : size.height }

  /// A size along the flow.
  func depth(of size: Size) -> Int { isVertical ? size.height : size.width }

  func cell(across: Int, along: Int) -> Cell {
    let signed = isBackward ? -along : along
    return isVertical ? Cell(x: across, y: signed) : Cell(x: signed, y: across)
  }

  func rect(across: Int, along: Int, breadth: Int, depth: Int) -> Rect {
    Rect(from: cell(across: across, along: along), to: cell(across: across + breadth - 1, along: along + depth - 1))
  }
}
