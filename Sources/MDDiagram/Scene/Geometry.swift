/// A cell of the grid that every layout works in. A cell is about twice as high as it is wide.
struct Cell: Equatable {
  var x: Int
  var y: Int

  static func + (cell: Cell, offset: Cell) -> Cell { Cell(x: cell.x + offset.x, y: cell.y + offset.y) }

  /// One step towards a cell in the same row or column.
  func step(towards other: Cell) -> Cell { Cell(x: (other.x - x).signum(), y: (other.y - y).signum()) }
}

struct Size {
  var width = 0
  var height = 0
}

/// Whole cells. The outline of a box runs through the outermost of them.
struct Rect {
  var x = 0
  var y = 0
  var width = 0
  var height = 0

  var maxX: Int { x + width - 1 }
  var maxY: Int { y + height - 1 }
  var isEmpty: Bool { width == 0 }

  /// Clockwise from the top left.
  var corners: [Cell] { [Cell(x: x, y: y), Cell(x: maxX, y: y), Cell(x: maxX, y: maxY), Cell(x: x, y: maxY)] }

  func contains(_ cell: Cell) -> Bool {
    (x..<x + width).contains(cell.x) && (y..<y + height).contains(cell.y)
  }

  func moved(by offset: Cell) -> Rect { Rect(x: x + offset.x, y: y + offset.y, width: width, height: height) }

  func padded(x padX: Int, y padY: Int) -> Rect {
    Rect(x: x - padX, y: y - padY, width: width + 2 * padX, height: height + 2 * padY)
  }

  func union(_ other: Rect) -> Rect {
    if isEmpty { return other }
    if other.isEmpty { return self }
    let origin = Cell(x: min(x, other.x), y: min(y, other.y))
    return Rect(from: origin, to: Cell(x: max(maxX, other.maxX), y: max(maxY, other.maxY)))
  }
}

extension Rect {
  init(origin: Cell, size: Size) {
    self.init(x: origin.x, y: origin.y, width: size.width, height: size.height)
  }

  /// From any corner to the opposite one.
  init(from first: Cell, to last: Cell) {
    self.init(
      x: min(first.x, last.x), y: min(first.y, last.y), width: abs(last.x - first.x) + 1,
      height: abs(last.y - first.y) + 1)
  }
}
