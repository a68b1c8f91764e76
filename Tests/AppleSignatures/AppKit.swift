import Foundation

open class NSColor {
  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
}

open class NSFontDescriptor {
  public struct SymbolicTraits: OptionSet, Sendable {
    public let rawValue: Int

    public init(rawValue: Int) { self.rawValue = rawValue }

    public static let italic = Self(rawValue: 1)
    public static let bold = Self(rawValue: 2)
  }

  public var symbolicTraits: SymbolicTraits { [] }
  public func withSymbolicTraits(_ traits: SymbolicTraits) -> NSFontDescriptor { self }
}

open class NSFont {
  public enum Weight { case regular, semibold }

  public init?(name fontName: String, size fontSize: CGFloat) {}
  public init?(descriptor: NSFontDescriptor, size: CGFloat) {}
  public var fontDescriptor: NSFontDescriptor { fatalError() }
  public class func systemFont(ofSize size: CGFloat, weight: Weight) -> NSFont { fatalError() }
  public class func monospacedSystemFont(ofSize size: CGFloat, weight: Weight) -> NSFont { fatalError() }
}

@MainActor open class NSView {
  public var bounds = CGRect.zero
  public var visibleRect: CGRect { .zero }

  public init() {}
}

open class NSScrollView: NSView {
  public var documentView: NSView?
}

open class NSTextView: NSView {
  public var isEditable = true
  public var selectedRange = NSRange()
  public var textStorage: NSTextStorage? { nil }
  public class func scrollableTextView() -> NSScrollView { fatalError() }
  public func scrollRangeToVisible(_ range: NSRange) {}
  open func copy(_ sender: Any?) {}
}

open class NSPasteboard {
  public enum PasteboardType { case string }

  public class var general: NSPasteboard { fatalError() }
  @discardableResult public func clearContents() -> Int { 0 }
  @discardableResult public func setString(_ string: String, forType type: PasteboardType) -> Bool { true }
}
