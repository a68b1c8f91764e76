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

      static func italic(_ font: NSFont) -> NSFont {
        let traits = font.fontDescriptor.symbolicTraits.union(.italic)
        return NSFont(descriptor: font.fontDescriptor.withSymbolicTraits(traits), size: 0) ?? font
      }
    #endif
  }
#endif
