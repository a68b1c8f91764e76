import Foundation

open class UIColor {
  public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
}

open class UIFontDescriptor {
  public struct SymbolicTraits: OptionSet, Sendable {
    public let rawValue: Int

    public init(rawValue: Int) { self.rawValue = rawValue }

    public static let traitItalic = Self(rawValue: 1)
    public static let traitBold = Self(rawValue: 2)
  }

  public var symbolicTraits: SymbolicTraits { [] }
  public func withSymbolicTraits(_ traits: SymbolicTraits) -> UIFontDescriptor? { self }
}

open class UIFont {
  public enum Weight { case regular, semibold }

  public init?(name fontName: String, size fontSize: CGFloat) {}
  public init(descriptor: UIFontDescriptor, size: CGFloat) {}
  public var fontDescriptor: UIFontDescriptor { fatalError() }
  public class func systemFont(ofSize size: CGFloat, weight: Weight) -> UIFont { fatalError() }
  public class func monospacedSystemFont(ofSize size: CGFloat, weight: Weight) -> UIFont { fatalError() }
}

@MainActor open class UIView {
  public var bounds = CGRect.zero

  public init() {}
}

open class UITextView: UIView {
  public var isEditable = true
  public var selectedRange = NSRange()
  public var textStorage: NSTextStorage { fatalError() }
  public var contentSize = CGSize.zero
  public func scrollRangeToVisible(_ range: NSRange) {}
  open func copy(_ sender: Any?) {}
}

open class UIPasteboard {
  public class var general: UIPasteboard { fatalError() }
  public var string: String?
}
