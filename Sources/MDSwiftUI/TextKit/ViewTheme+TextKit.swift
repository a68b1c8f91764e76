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
      let font = Platform.font(
        family: look.font, size: size * CGFloat(look.scale), isBold: look.isBold, isMonospaced: look.isMonospaced)
      let surface = [.code, .card].contains(format.role) ? panel : bubble(of: format)
      var attributes: [NSAttributedString.Key: Any] = [
        .font: look.isItalic ? Platform.italic(font) : font, .foregroundColor: look.color.native,
        .baselineOffset: size * CGFloat(look.rise), .paragraphStyle: paragraphStyle(of: format, size: size),
      ]
      attributes[.backgroundColor] = (look.background ?? surface)?.native
      attributes[.strikethroughStyle] = look.isStruck ? NSUnderlineStyle.single.rawValue : nil
      attributes[.link] = run.link.flatMap { URL(string: $0) }
      return attributes
    }

    private func paragraphStyle(of format: Presentation.Format, size: CGFloat) -> NSParagraphStyle {
      let style = NSMutableParagraphStyle()
      let step = size * CGFloat(indent)
      let isUser = format.author == nil
      style.headIndent = step * CGFloat(format.listDepth + format.quoteDepth + (isUser ? 2 : 0))
      style.firstLineHeadIndent = style.headIndent - (format.hasMarker ? step : 0)
      style.tabStops = []
      style.defaultTabInterval = format.alignments.isEmpty ? step : size * 9
      style.paragraphSpacingBefore = format.followsGap ? size * CGFloat(gap) : 0
      style.baseWritingDirection = format.isRightToLeft ? .rightToLeft : .leftToRight
      style.alignment = format.role == .formula ? .center : .natural
      if isUser { style.alignment = format.isRightToLeft ? .left : .right }
      return style
    }
  }

  extension ViewTheme.Color {
    fileprivate var native: PlatformColor {
      PlatformColor(red: CGFloat(red), green: CGFloat(green), blue: CGFloat(blue), alpha: 1)
    }
  }
#endif
