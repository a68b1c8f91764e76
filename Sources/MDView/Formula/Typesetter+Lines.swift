import MDRender

/// A whole formula, within a width.
extension Typesetter {
  func lines(of node: MathNode, maxWidth: Double) -> FormulaBox {
    switch node {
    case .boxed(let body):
      return framed(lines(of: body, maxWidth: maxWidth - framed(FormulaBox()).width))
    case .table(let rows, let alignment) where alignment != .centered:
      let whole = box(node)
      guard whole.width > maxWidth else { return whole }
      // Equations that are too wide give up their alignment, and each is broken by itself.
      return stacked(rows.flatMap { lines(of: Self.joining($0, alignment: alignment), maxWidth: maxWidth) })
    default:
      return stacked(lines(of: node.items, maxWidth: maxWidth))
    }
  }

  private static func joining(_ cells: [MathNode], alignment: MathNode.Alignment) -> [MathNode] {
    cells.enumerated().flatMap { column, cell in
      let needsGap = column > 0 && !alignment.isRightSide(column)
      return (needsGap ? [.space(18)] : []) + cell.items
    }
  }

  private func lines(of nodes: [MathNode], maxWidth: Double) -> [FormulaBox] {
    LineBreaker.lines(of: atoms(of: nodes), maxWidth: maxWidth, em: em).map { line in
      var box = strut
      box.place(FormulaBox(line.atoms), x: line.indent)
      return box
    }
  }
}
