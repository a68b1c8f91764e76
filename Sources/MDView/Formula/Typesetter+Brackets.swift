import MDRender

/// Brackets that grow with what they hold.
extension Typesetter {
  /// How far a box goes above or below the axis.
  func reach(of box: FormulaBox) -> Double { max(box.ascent - axis, box.descent + axis) }

  func fenced(_ opening: String, _ node: MathNode, _ closing: String) -> FormulaBox {
    var body = FormulaBox()
    if case .table(let rows, let alignment) = node {
      // The cells of a matrix and of cases are in text style.
      let setter = alignment == .alternating ? self : at(level.ofCells)
      body.append(setter.table(rows, alignment: alignment), gap: 0.12 * em)
      body.width += 0.12 * em
    } else {
      body = box(node)
    }
    let reach = reach(of: body)
    var box = FormulaBox()
    box.append(delimiter(opening, reach: reach))
    box.append(body)
    box.append(delimiter(closing, reach: reach))
    box.isCharacter = fitsGlyph(reach: reach)
    return box
  }

  /// A bracket without `\left` or `\right`, with its scripts. TeX would not stretch it, but the parser drops `\Big` and
  /// its kin, so it grows around anything as tall as a displayed fraction.
  func plainBracket(_ node: MathNode, reach: Double) -> FormulaBox {
    guard reach > 0.85 * em else { return box(node) }
    if let (base, mark) = node.marked { return adding(mark, to: plainBracket(base, reach: reach)) }
    switch node {
    case .symbol(let symbol, _): return delimiter(symbol, reach: reach)
    case .scripts(let base, let lower, let upper):
      return scripts(on: plainBracket(base, reach: reach), lower: lower, upper: upper)
    default: return box(node)
    }
  }

  /// Primes and the degree sign are raised in a text font, so they move only beside something tall.
  func adding(_ mark: String, to base: FormulaBox) -> FormulaBox {
    let sign = glyphs(mark)
    var box = base
    box.place(sign, x: base.width, y: base.isCharacter ? 0 : min(0, sign.ascent - base.ascent))
    box.overhang = 0
    return box
  }

  private func fitsGlyph(reach: Double) -> Bool { reach <= 0.58 * em }

  private func delimiter(_ symbol: String, reach: Double) -> FormulaBox {
    guard !fitsGlyph(reach: reach), let bracket = Bracket(symbol) else { return glyphs(symbol) }
    let (paths, width) = bracket.strokes(reach: reach + 0.05 * em, em: em)
    let margin = 0.13 * em
    var box = FormulaBox(width: width + 2 * margin)
    let offset = Point(x: margin, y: -axis)
    for points in paths { box.stroke(points.map { $0.moved(by: offset) }, lineWidth: stemWidth) }
    return box
  }
}
