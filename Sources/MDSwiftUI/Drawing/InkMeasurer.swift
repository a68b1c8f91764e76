#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import CoreText
  import Foundation
  import MDView

  #if canImport(UIKit)
    import UIKit
  #else
    import AppKit
  #endif

  /// Measures the outlines of glyphs. SwiftUI gives only the height of a line, which would set every script too far off.
  struct InkMeasurer: FormulaMeasurer {
    let family: String?

    func font(_ font: Formula.Font) -> PlatformFont {
      let upright = Platform.font(family: family, size: CGFloat(font.size), isBold: font.isBold, isMonospaced: false)
      return font.isItalic ? Platform.italic(upright) : upright
    }

    func measure(_ text: String, in font: Formula.Font) -> Formula.Metrics {
      let string = NSAttributedString(string: text, attributes: [.font: self.font(font)])
      let line = CTLineCreateWithAttributedString(string as CFAttributedString)
      let width = CTLineGetTypographicBounds(line, nil, nil, nil)
      let ink = CTLineGetBoundsWithOptions(line, .useGlyphPathBounds)
      guard !ink.isEmpty else { return Formula.Metrics(width: width, ascent: 0, descent: 0) }
      // Here `y` grows upwards from the baseline.
      return Formula.Metrics(
        width: width, ascent: Double(ink.maxY), descent: Double(-ink.minY), leftOverhang: Double(-ink.minX),
        rightOverhang: Double(ink.maxX) - width)
    }
  }
#endif
