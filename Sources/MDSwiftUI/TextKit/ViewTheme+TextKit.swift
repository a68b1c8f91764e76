#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDRender
  import MDView

  #if canImport(UIKit)
    import UIKit
  #else
    import AppKit
  #endif

  extension ViewTheme {
    func attributes(of run: Run, in format: Presentation.Format, size: CGFloat) -> [NSAttributedString.Key: Any] {
      let look = look(of: run, in: format)
      let weight: PlatformFont.Weight = look.isBold ? .semibold : .regular
      let points = size * CGFloat(look.scale)
      let font: PlatformFont =
        look.isMonospaced
        ? .monospacedSystemFont(ofSize: points, weight: weight) : .systemFont(ofSize: points, weight: weight)
      var attributes: [NSAttributedString.Key: Any] = [
        .font: look.isItalic ? Platform.italic(font) : font, .foregroundColor: look.color.native,
        .baselineOffset: size * CGFloat(look.rise), .paragraphStyle: paragraphStyle(of: format, size: size),
      ]
      attributes[.backgroundColor] = (format.role == .code ? panel : look.background)?.native
      attributes[.strikethroughStyle] = look.isStruck ? NSUnderlineStyle.single.rawValue : nil
      attributes[.link] = run.link.flatMap { URL(string: $0) }
      return attributes
    }

    private func paragraphStyle(of format: Presentation.Format, size: CGFloat) -> NSParagraphStyle {
      let style = NSMutableParagraphStyle()
      let step = size * CGFloat(indent)
      style.headIndent = step * CGFloat(format.listDepth + format.quoteDepth)
      style.firstLineHeadIndent = style.headIndent - (format.hasMarker ? step : 0)
      style.tabStops = []
      style.defaultTabInterval = format.alignments.isEmpty ? step : size * 9
      style.paragraphSpacingBefore = format.followsGap ? size * CGFloat(gap) : 0
      style.baseWritingDirection = format.isRightToLeft ? .rightToLeft : .leftToRight
      style.alignment = format.role == .formula ? .center : .natural
      return style
    }
  }

  extension ViewTheme.Color {
    fileprivate var native: PlatformColor {
      PlatformColor(red: CGFloat(red), green: CGFloat(green), blue: CGFloat(blue), alpha: 1)
    }
  }
#endif
