@testable import MDDiagram

/// Follows the lines of a text diagram as a reader does, by its characters. It is told only where the boxes are.
struct GridReader {
  private static let ups = Set("│┆┃╰┗╯┛├┣┤┫┴┻╧┼╋")
  private static let downs = Set("│┆┃╭┏╮┓├┣┤┫┬┳╤┼╋")
  private static let lefts = Set("─┄━═╮┓╯┛┤┫┬┳╤┴┻╧┼╋")
  private static let rights = Set("─┄━═╭┏╰┗├┣┬┳╤┴┻╧┼╋")
  private static let up = Cell(x: 0, y: -1)
  private static let down = Cell(x: 0, y: 1)
  private static let left = Cell(x: -1, y: 0)
  private static let right = Cell(x: 1, y: 0)
  private static let heads: [Character: Cell] = ["▲": up, "▼": down, "◄": left, "►": right]

  let grid: [[Character]]
  let boxes: [Scene.Box]

  /// The nodes that arrows lead to from the outline of `box`. Nil stands for a line that breaks off.
  func targets(of box: Scene.Box) -> Set<Int?> {
    var targets: Set<Int?> = []
    for cell in box.rect.cells where box.rect.hasOnOutline(cell) && arms(at: cell).count == 3 {
      // An edge from a group to its own member leaves the frame inwards.
      for step in arms(at: cell) where !box.rect.hasOnOutline(cell + step) {
        targets.formUnion(follow(from: cell, step: step, flow: step, hasBranched: false))
      }
    }
    return targets
  }

  private func character(at cell: Cell) -> Character? {
    guard grid.indices.contains(cell.y), grid[cell.y].indices.contains(cell.x) else { return nil }
    return grid[cell.y][cell.x]
  }

  private func arms(at cell: Cell) -> [Cell] {
    let sets = [(Self.ups, Self.up), (Self.downs, Self.down), (Self.lefts, Self.left), (Self.rights, Self.right)]
    return sets.filter { $0.0.contains(character(at: cell) ?? " ") }.map(\.1)
  }

  private func follow(from start: Cell, step: Cell, flow: Cell, hasBranched: Bool) -> Set<Int?> {
    let cell = start + step
    guard let character = character(at: cell) else { return [nil] }
    if let head = Self.heads[character] {
      return [head == step ? boxes.last { $0.rect.hasOnOutline(cell + step) }?.node : nil]
    }
    let arms = arms(at: cell)
    let isLabel = character == "e" || (character == " " && isByLabel(cell))
    let isCrossing = step.y == 0 && arms == [Self.up, Self.down]
    if isLabel || isCrossing { return follow(from: cell, step: step, flow: flow, hasBranched: hasBranched) }
    guard arms.contains(step.reversed) else { return [nil] }
    // Only a loop turns back. After a junction, a line against the flow is another edge coming in.
    let hasBranched = hasBranched || arms.count > 2
    let exits = arms.filter { $0 != step.reversed && !(hasBranched && $0 == flow.reversed) }
    return Set(exits.flatMap { follow(from: cell, step: $0, flow: flow, hasBranched: hasBranched) })
  }

  private func isByLabel(_ cell: Cell) -> Bool {
    character(at: cell + Self.left) == "e" || character(at: cell + Self.right) == "e"
  }
}

extension Cell {
  var reversed: Cell { Cell(x: -x, y: -y) }
}

extension Rect {
  var cells: [Cell] { (y...maxY).flatMap { row in (x...maxX).map { Cell(x: $0, y: row) } } }

  func hasOnOutline(_ cell: Cell) -> Bool {
    contains(cell) && ([x, maxX].contains(cell.x) || [y, maxY].contains(cell.y))
  }

  func overlaps(_ other: Rect) -> Bool {
    (x...maxX).overlaps(other.x...other.maxX) && (y...maxY).overlaps(other.y...other.maxY)
  }

  func encloses(_ other: Rect) -> Bool { other.padded(x: 1, y: 1).corners.allSatisfy(contains) }
}
