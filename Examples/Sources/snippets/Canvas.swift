import MDRender
import MDView
import StreamMarkdown

/// What a toolkit needs for the docs' drawing of a formula.
protocol Canvas {
  func show(_ runs: SharedList<Run>)
  func draw(_ text: String, in font: Formula.Font, baselineAt origin: Formula.Point)
  func fill(_ origin: Formula.Point, _ width: Double, _ height: Double)
  func stroke(_ points: [Formula.Point], width: Double)
}

extension Canvas {
  func typeset(_ row: Presentation.Row, width: Double, measurer: some FormulaMeasurer) {
    guard let layout = row.formula?.layout(size: 17, maxWidth: width, measurer: measurer) else { return show(row.runs) }
    for run in layout.glyphRuns { draw(run.text, in: run.font, baselineAt: run.origin) }
    for rule in layout.rules { fill(rule.origin, rule.width, rule.height) }
    for path in layout.paths { stroke(path.points, width: path.lineWidth) }  // with round caps and joins
  }
}
