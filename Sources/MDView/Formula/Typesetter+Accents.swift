import MDRender

/// Marks over, under, through and around a base. They are stroked, so that they can be as wide as it is.
extension Typesetter {
  func accented(_ node: MathNode, with accent: MathNode.Accent) -> FormulaBox {
    switch accent.spacing {
    case "": struck(box(node))
    case "_", "‾": lined(accent.isBelow ? box(node) : cramped.box(node), isBelow: accent.isBelow)
    case "⏟", "⏞": braced(box(node), isBelow: accent.isBelow)
    default: marked(cramped.box(node), with: accent.spacing)
    }
  }

  func framed(_ body: FormulaBox) -> FormulaBox {
    let padding = 0.3 * em
    let (left, right) = (ruleWidth, body.width + 2 * padding + ruleWidth)
    let (top, bottom) = (-max(body.ascent, 0.7 * em) - padding, max(0, body.descent) + padding)
    var box = FormulaBox()
    box.place(body, x: left + padding)
    let frame = Pen.lines((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
    box.stroke(frame, lineWidth: ruleWidth)
    return box
  }

  private func struck(_ body: FormulaBox) -> FormulaBox {
    let excess = 0.08 * em
    var box = FormulaBox()
    box.place(body, x: ruleWidth)
    let line = Pen.lines((ruleWidth, body.descent + excess), (ruleWidth + body.width, -body.ascent - excess))
    box.stroke(line, lineWidth: ruleWidth)
    return box
  }

  private func lined(_ body: FormulaBox, isBelow: Bool) -> FormulaBox {
    let gap = 0.13 * em
    var box = body
    box.isCharacter = false
    box.overhang = 0
    let top = isBelow ? body.descent + gap : -body.ascent - gap - ruleWidth
    box.addRule(x: 0, top: top, width: body.width, height: ruleWidth)
    return box
  }

  private func braced(_ body: FormulaBox, isBelow: Bool) -> FormulaBox {
    let depth = 0.34 * em
    let distance = 0.16 * em + depth
    var box = FormulaBox(width: max(body.width, 0.8 * em))
    box.place(body, centeredIn: box.width)
    let middle = box.width / 2
    let points = Pen.brace(depth: depth, reach: middle - ruleWidth).map {
      Point(x: middle + $0.y, y: isBelow ? body.descent + distance - $0.x : -body.ascent - distance + $0.x)
    }
    box.stroke(points, lineWidth: ruleWidth)
    return box
  }

  private func marked(_ body: FormulaBox, with mark: String) -> FormulaBox {
    var box = FormulaBox(width: max(body.width, 0.48 * em), isCharacter: body.isCharacter)
    box.place(body, centeredIn: box.width)
    let span = body.isCharacter ? min(0.4 * em, box.width - 2 * ruleWidth) : box.width - 2 * ruleWidth
    // The top of an italic letter lies to the right of its middle.
    let isSlanted = body.isCharacter && body.glyphRuns.first?.font.isItalic == true
    let middle = box.width / 2 + (isSlanted ? 0.1 * body.ascent : 0)
    let bottom = -max(body.ascent, xHeight) - 0.13 * em
    let isDotted = mark == "˙" || mark == "¨"
    for points in strokes(of: mark, middle: middle, span: span, bottom: bottom) {
      box.stroke(points, lineWidth: isDotted ? 0.1 * em : ruleWidth)
    }
    return box
  }

  private func strokes(of mark: String, middle: Double, span: Double, bottom: Double) -> [[Point]] {
    let (left, right) = (middle - span / 2, middle + span / 2)
    let height = min(0.12 * em + 0.08 * span, 0.3 * em)
    let (top, half) = (bottom - height, bottom - height / 2)
    let tick = 0.08 * em
    func dot(at x: Double) -> [Point] { Pen.circle(around: (x, bottom - 0.04 * em), radius: 0.015 * em) }
    switch mark {
    case "^": return [Pen.lines((left, bottom), (middle, top), (right, bottom))]
    case "ˇ": return [Pen.lines((left, top), (middle, bottom), (right, top))]
    case "´": return [Pen.lines((middle - tick, bottom), (middle + tick, top))]
    case "`": return [Pen.lines((middle - tick, top), (middle + tick, bottom))]
    case "˘": return [Pen(at: (left, top)).curve((left, bottom), (right, bottom), to: (right, top)).points]
    case "~":
      return [Pen(at: (left, bottom)).curve((middle, top - height), (middle, bottom + height), to: (right, top)).points]
    case "→": return [arrow(from: left, to: right, y: half, head: 0.13 * em)]
    case "˙": return [dot(at: middle)]
    case "¨": return [dot(at: middle - 0.11 * em), dot(at: middle + 0.11 * em)]
    default: return [Pen.lines((left, bottom), (right, bottom))]
    }
  }
}
