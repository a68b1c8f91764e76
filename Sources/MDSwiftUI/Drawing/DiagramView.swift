#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDDiagram
  import SwiftUI

  /// A diagram in the colour of the text around it. It grows with the size of that text.
  @available(macOS 14, iOS 17, *)
  struct DiagramView: View {
    let drawing: Diagram.Drawing
    var styling = Styling()

    var body: some View {
      let scale = styling.size / Platform.bodySize
      Sideways {
        Canvas { context, _ in
          context.scaleBy(x: scale, y: scale)
          for path in drawing.paths { context.draw(path) }
          for text in drawing.texts { context.draw(text) }
        }
        .frame(width: CGFloat(drawing.width) * scale, height: CGFloat(drawing.height) * scale)
      }
      .environment(\.layoutDirection, .leftToRight)
    }
  }

  extension GraphicsContext {
    fileprivate func draw(_ path: Diagram.Drawing.Path) {
      var shape = Path()
      shape.addLines(path.points.map { CGPoint(x: $0.x, y: $0.y) })
      if path.isClosed { shape.closeSubpath() }
      var context = self
      context.opacity = path.fillOpacity
      context.fill(shape, with: .foreground)
      context.opacity = path.strokeOpacity
      let style = StrokeStyle(lineWidth: CGFloat(path.lineWidth), dash: path.isDashed ? [4, 4] : [])
      context.stroke(shape, with: .foreground, style: style)
    }

    fileprivate func draw(_ text: Diagram.Drawing.Text) {
      let label = Text(verbatim: text.string).font(Font.system(size: CGFloat(text.fontSize)))
      draw(label, at: CGPoint(x: text.position.x, y: text.position.y), anchor: text.isCentered ? .center : .leading)
    }
  }
#endif
