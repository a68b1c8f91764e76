import CGtk
import MDDiagram
import MDView

/// A diagram that is scaled with the text, and shrinks a little before it scrolls.
struct DiagramFigure: Figure {
  /// The size of body text that a drawing's own measures suit.
  private static let plainTextSize = 14.0
  private static let leastShare = 0.75

  let drawing: Diagram.Drawing
  let theme: ViewTheme

  var minimumWidth: Double { drawing.width * fullScale * Self.leastShare }

  func height(atWidth width: Double) -> Double { drawing.height * scale(atWidth: width) }

  func draw(on canvas: Canvas, width: Double) {
    let scale = scale(atWidth: width)
    cairo_translate(canvas.context, ((width - drawing.width * scale) / 2).rounded(.down), 0)
    cairo_scale(canvas.context, scale, scale)
    for path in drawing.paths { draw(path, on: canvas) }
    canvas.setOpacity(1)
    for text in drawing.texts { draw(text, on: canvas) }
  }

  private var fullScale: Double { theme.textSize / Self.plainTextSize }

  private func scale(atWidth width: Double) -> Double { min(fullScale, width / drawing.width) }

  private func draw(_ path: Diagram.Drawing.Path, on canvas: Canvas) {
    let context = canvas.context
    for point in path.points { cairo_line_to(context, point.x, point.y) }
    if path.isClosed { cairo_close_path(context) }
    canvas.setOpacity(path.fillOpacity)
    cairo_fill_preserve(context)
    canvas.setOpacity(path.strokeOpacity)
    cairo_set_line_width(context, path.lineWidth)
    cairo_set_dash(context, [4], path.isDashed ? 1 : 0, 0)
    cairo_stroke(context)
  }

  private func draw(_ text: Diagram.Drawing.Text, on canvas: Canvas) {
    let line = TextLine(text.string, family: theme.font ?? "sans", size: text.fontSize)
    let left = text.position.x - (text.isCentered ? line.metrics.width / 2 : 0)
    // The position is that of the middle of a capital.
    canvas.draw(line, x: left, y: text.position.y + text.fontSize * 0.36)
  }
}
