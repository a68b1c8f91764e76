import MDRender

/// Fractions and roots.
extension Typesetter {
  func fraction(_ top: MathNode, over bottom: MathNode, hasBar: Bool) -> FormulaBox {
    let numerator = at(level.ofFractionParts).box(top)
    let denominator = at(level.ofFractionParts, isCramped: true).box(bottom)
    let isDisplay = level == .display
    let clearance = ruleWidth / 2 + (isDisplay ? 0.14 : 0.08) * em
    // The least distances keep the baselines of neighbouring fractions level.
    let rise = max((isDisplay ? 0.43 : 0.17) * em, clearance + numerator.descent)
    let fall = max((isDisplay ? 0.94 : 0.64) * em, clearance + denominator.ascent)
    let margin = hasBar ? 0.1 * em : 0
    let barWidth = max(numerator.width, denominator.width, 0.3 * em) + 0.12 * em
    var box = FormulaBox(width: barWidth + 2 * margin)
    box.place(numerator, centeredIn: box.width, y: -axis - rise)
    box.place(denominator, centeredIn: box.width, y: -axis + fall)
    if hasBar { box.addRule(x: margin, top: -axis - ruleWidth / 2, width: barWidth, height: ruleWidth) }
    return box
  }

  func root(of radicand: MathNode, index: MathNode?) -> FormulaBox {
    let body = cramped.box(radicand)
    let clearance = (level == .display ? 0.18 : 0.12) * em
    let top = -max(body.ascent, 0.7 * em) - clearance
    let bottom = max(body.descent, 0.08 * em)
    let height = bottom - top
    let signWidth = min(0.45 * em + 0.15 * height, em)
    let hook = bottom - min(0.45 * height, 0.9 * em)
    var box = FormulaBox()
    var left = stemWidth
    if let index {
      let degree = at(.scriptOfScript).box(index)
      let shelf = 0.5 * signWidth
      left = max(left, degree.width - shelf)
      box.place(degree, x: left + shelf - degree.width, y: hook - 0.14 * em - degree.descent)
    }
    let corner = left + signWidth
    let bodyLeft = corner + 0.06 * em
    let sign = Pen.lines(
      (left, hook + 0.08 * em), (left + 0.2 * signWidth, hook), (left + 0.52 * signWidth, bottom), (corner, top),
      (bodyLeft + body.width + 0.06 * em, top))
    box.stroke(sign, lineWidth: ruleWidth)
    box.place(body, x: bodyLeft)
    box.width += 0.05 * em
    return box
  }
}
