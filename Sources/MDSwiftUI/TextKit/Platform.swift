#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Foundation
  import MDView

  #if canImport(UIKit)
    import UIKit

    typealias PlatformColor = UIColor
    typealias PlatformFont = UIFont
    typealias PlatformTextView = UITextView
  #else
    import AppKit

    typealias PlatformColor = NSColor
    typealias PlatformFont = NSFont
    typealias PlatformTextView = NSTextView
  #endif

  /// What UIKit and AppKit do differently.
  enum Platform {
    #if canImport(UIKit)
      static let bodySize: CGFloat = 17

      @MainActor static func copy(_ text: String) {
        UIPasteboard.general.string = text
      }

      @MainActor static func geometry(of view: UITextView) -> TailFollower.Geometry {
        let visible = view.bounds
        return .init(offset: visible.minY, visibleHeight: visible.height, contentHeight: view.contentSize.height)
      }

      static func bold(_ font: UIFont) -> UIFont {
        font.fontDescriptor.withSymbolicTraits(.traitBold).map { UIFont(descriptor: $0, size: 0) } ?? font
      }

      static func italic(_ font: UIFont) -> UIFont {
        let traits = font.fontDescriptor.symbolicTraits.union(.traitItalic)
        return font.fontDescriptor.withSymbolicTraits(traits).map { UIFont(descriptor: $0, size: 0) } ?? font
      }
    #else
      static let bodySize: CGFloat = 13

      @MainActor static func copy(_ text: String) {
        NSPasteboard.general.clearContents()
        NSPasteboard.general.setString(text, forType: .string)
      }

      @MainActor static func geometry(of view: NSTextView) -> TailFollower.Geometry {
        let visible = view.visibleRect
        return .init(offset: visible.minY, visibleHeight: visible.height, contentHeight: view.bounds.height)
      }

      static func bold(_ font: NSFont) -> NSFont {
        NSFont(descriptor: font.fontDescriptor.withSymbolicTraits(.bold), size: 0) ?? font
      }

      static func italic(_ font: NSFont) -> NSFont {
        let traits = font.fontDescriptor.symbolicTraits.union(.italic)
        return NSFont(descriptor: font.fontDescriptor.withSymbolicTraits(traits), size: 0) ?? font
      }
    #endif

    /// The system's own, unless the family is installed.
    static func font(family: String?, size: CGFloat, isBold: Bool, isMonospaced: Bool) -> PlatformFont {
      if let family, let font = PlatformFont(name: family, size: size) { return isBold ? bold(font) : font }
      let weight: PlatformFont.Weight = isBold ? .semibold : .regular
      return isMonospaced
        ? .monospacedSystemFont(ofSize: size, weight: weight) : .systemFont(ofSize: size, weight: weight)
    }
  }
#endif
