import MDRender

/// What stands beside, over or under a base in a smaller size.
extension Typesetter {
  private var upperScripts: Typesetter { at(level.ofScripts) }
  private var lowerScripts: Typesetter { at(level.ofScripts, isCramped: true) }

  func scripts(on base: FormulaBox, lower: MathNode?, upper: MathNode?) -> FormulaBox {
    let below = lower.map(lowerScripts.box)
    let above = upper.map(upperScripts.box)
    var rise = (isCramped ? 0.32 : level == .display ? 0.42 : 0.38) * em
    var fall = (above == nil ? 0.18 : 0.26) * em
    if !base.isCharacter {
      rise = max(rise, base.ascent - 0.39 * upperScripts.em)
      fall = max(fall, base.descent + 0.05 * lowerScripts.em)
    }
    if let above { rise = max(rise, above.descent + xHeight / 4) }
    if let below { fall = max(fall, below.ascent - xHeight * 0.8) }
    if let above, let below {
      let gap = (rise - above.descent) + (fall - below.ascent)
      let shortfall = max(0, 0.16 * em - gap)
      rise += shortfall / 2
      fall += shortfall / 2
    }
    var box = FormulaBox()
    box.append(base)
    if let above { box.place(above, x: base.width + 0.02 * em, y: -rise) }
    if let below { box.place(below, x: base.width - base.overhang, y: fall) }
    box.width += 0.04 * em
    return box
  }

  func stack(_ base: MathNode, below lower: MathNode?, above upper: MathNode?) -> FormulaBox {
    let below = lower.map(lowerScripts.box)
    let above = upper.map(upperScripts.box)
    let labelWidth = max(below?.width ?? 0, above?.width ?? 0)
    let middle = longArrow(base, labelWidth: labelWidth) ?? box(base)
    let gap = 0.15 * em
    var box = FormulaBox(width: max(middle.width, labelWidth))
    box.place(middle, centeredIn: box.width)
    if let above { box.place(above, centeredIn: box.width, y: -middle.ascent - gap - max(0, above.descent)) }
    if let below { box.place(below, centeredIn: box.width, y: middle.descent + gap + max(below.ascent, 0.45 * em)) }
    return box
  }

  /// The arrow of `\xrightarrow`, which is as long as its label.
  private func longArrow(_ node: MathNode, labelWidth: Double) -> FormulaBox? {
    guard case .symbol(let sign, _) = node, sign == "⟶" || sign == "⟵" else { return nil }
    let (left, right) = (ruleWidth, max(labelWidth + 0.7 * em, 1.3 * em))
    let (tail, tip) = sign == "⟶" ? (left, right) : (right, left)
    var box = FormulaBox(descent: -axis)
    box.stroke(arrow(from: tail, to: tip, y: -axis, head: 0.22 * em), lineWidth: ruleWidth)
    return box
  }

  func arrow(from tail: Double, to tip: Double, y: Double, head: Double) -> [Point] {
    let barb = tip > tail ? tip - head : tip + head
    return Pen.lines((tail, y), (tip, y), (barb, y - 0.7 * head), (tip, y), (barb, y + 0.7 * head))
  }
}
