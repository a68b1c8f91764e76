/// A part of a formula, measured from the left end of its baseline. `y` grows downwards.
struct FormulaBox {
  typealias Point = Formula.Point

  var width = 0.0
  var ascent = 0.0
  var descent = 0.0
  /// The part of the width that only a slanted top takes, under which a subscript is tucked.
  var overhang = 0.0
  /// Scripts stand at fixed heights beside a character, and follow the top and the bottom of anything else.
  var isCharacter = false
  var glyphRuns: [Formula.GlyphRun] = []
  var rules: [Formula.Rule] = []
  var paths: [Formula.Path] = []

  var height: Double { ascent + descent }

  /// Puts the origin of another box at a point, and grows to hold it.
  mutating func place(_ box: FormulaBox, x: Double, y: Double = 0) {
    let offset = Point(x: x, y: y)
    for var run in box.glyphRuns {
      run.origin = run.origin.moved(by: offset)
      glyphRuns.append(run)
    }
    for var rule in box.rules {
      rule.origin = rule.origin.moved(by: offset)
      rules.append(rule)
    }
    for var path in box.paths {
      path.points = path.points.map { $0.moved(by: offset) }
      paths.append(path)
    }
    cover(right: x + box.width, top: y - box.ascent, bottom: y + box.descent)
  }

  mutating func place(_ box: FormulaBox, centeredIn span: Double, y: Double = 0) {
    place(box, x: (span - box.width) / 2, y: y)
  }

  mutating func append(_ box: FormulaBox, gap: Double = 0) {
    place(box, x: width + gap)
  }

  mutating func addRule(x: Double, top: Double, width: Double, height: Double) {
    rules.append(Formula.Rule(origin: Point(x: x, y: top), width: width, height: height))
    cover(right: x + width, top: top, bottom: top + height)
  }

  mutating func stroke(_ points: [Point], lineWidth: Double) {
    paths.append(Formula.Path(points: points, lineWidth: lineWidth))
    let radius = lineWidth / 2
    for point in points { cover(right: point.x + radius, top: point.y - radius, bottom: point.y + radius) }
  }

  private mutating func cover(right: Double, top: Double, bottom: Double) {
    width = max(width, right)
    ascent = max(ascent, -top)
    descent = max(descent, bottom)
  }
}
