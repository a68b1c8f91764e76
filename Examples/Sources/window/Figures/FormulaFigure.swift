import CGtk
import MDView

/// A display formula, in the middle of its row, which breaks into lines at the width.
final class FormulaFigure: Figure {
  private struct Measurer: FormulaMeasurer {
    func measure(_ text: String, in font: Formula.Font) -> Formula.Metrics {
      MainActor.assumeIsolated { FormulaFigure.line(text, in: font).metrics }
    }
  }

  /// Room for the strokes at its edges.
  private static let margin = 3.0

  private let formula: Formula
  private let size: Double
  /// GTK asks about one width many times.
  private var last: (width: Double, layout: Formula.Layout)?

  init(_ formula: Formula, theme: ViewTheme) {
    self.formula = formula
    size = theme.textSize * 1.1
  }

  var minimumWidth: Double { layout(atWidth: 0).width + 2 * Self.margin }

  func height(atWidth width: Double) -> Double { layout(atWidth: width).height + 2 * Self.margin }

  func draw(on canvas: Canvas, width: Double) {
    let layout = layout(atWidth: width)
    let context = canvas.context
    canvas.setOpacity(1)
    cairo_translate(context, max(0, width - layout.width) / 2, Self.margin)
    for run in layout.glyphRuns { canvas.draw(Self.line(run.text, in: run.font), x: run.origin.x, y: run.origin.y) }
    for rule in layout.rules { cairo_rectangle(context, rule.origin.x, rule.origin.y, rule.width, rule.height) }
    cairo_fill(context)
    cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
    for path in layout.paths {
      for point in path.points { cairo_line_to(context, point.x, point.y) }
      cairo_set_line_width(context, path.lineWidth)
      cairo_stroke(context)
    }
  }

  private func layout(atWidth width: Double) -> Formula.Layout {
    if let last, last.width == width { return last.layout }
    let layout = formula.layout(size: size, maxWidth: max(1, width - 2 * Self.margin), measurer: Measurer())
    last = (width, layout)
    return layout
  }

  private static func line(_ text: String, in font: Formula.Font) -> TextLine {
    TextLine(text, family: "serif", size: font.size, isItalic: font.isItalic, isBold: font.isBold)
  }
}
