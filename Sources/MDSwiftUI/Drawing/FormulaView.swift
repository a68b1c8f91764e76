#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import CoreText
  import MDView
  import SwiftUI

  /// A typeset formula in the middle of its line. It breaks to fit, and scrolls sideways if it cannot.
  @available(macOS 14, iOS 17, *)
  struct FormulaView: View {
    let formula: Formula
    var styling = Styling()
    /// Nil until the first layout.
    @State var width: Double?
    @State var kept = Kept<Formula.Layout>()

    var body: some View {
      let measurer = InkMeasurer(family: styling.theme.font)
      let layout = kept.value(for: formula, width, styling.size, measurer.family) {
        formula.layout(size: Double(styling.size), maxWidth: width ?? .infinity, measurer: measurer)
      }
      Sideways {
        Canvas { context, _ in context.draw(layout, measuredBy: measurer) }
          .frame(width: CGFloat(layout.width), height: CGFloat(layout.height))
          .frame(minWidth: width.map { CGFloat($0) })
      }
      .onGeometryChange(for: Double.self) {
        Double($0.size.width)
      } action: {
        width = $0
      }
      .environment(\.layoutDirection, .leftToRight)
    }
  }

  extension GraphicsContext {
    fileprivate func draw(_ layout: Formula.Layout, measuredBy measurer: InkMeasurer) {
      for run in layout.glyphRuns {
        let text = resolve(Text(verbatim: run.text).font(Font(measurer.font(run.font) as CTFont)))
        let baseline = text.firstBaseline(in: CGSize(width: CGFloat.infinity, height: CGFloat.infinity))
        draw(text, at: CGPoint(x: run.origin.x, y: run.origin.y - Double(baseline)), anchor: .topLeading)
      }
      for rule in layout.rules {
        fill(
          Path(CGRect(x: rule.origin.x, y: rule.origin.y, width: rule.width, height: rule.height)), with: .foreground)
      }
      for path in layout.paths {
        var shape = Path()
        shape.addLines(path.points.map { CGPoint(x: $0.x, y: $0.y) })
        let style = StrokeStyle(lineWidth: CGFloat(path.lineWidth), lineCap: .round, lineJoin: .round)
        stroke(shape, with: .foreground, style: style)
      }
    }
  }
#endif
