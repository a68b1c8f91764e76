// What UIKit and AppKit both have.
import Foundation

public enum NSWritingDirection { case leftToRight, rightToLeft }
public enum NSTextAlignment { case natural, center, left, right }
public final class NSTextTab {}
open class NSTextStorage: NSMutableAttributedString {}
open class NSParagraphStyle {}

public struct NSUnderlineStyle: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let single = Self(rawValue: 1)
}

open class NSMutableParagraphStyle: NSParagraphStyle {
  public var headIndent: CGFloat = 0
  public var firstLineHeadIndent: CGFloat = 0
  public var paragraphSpacingBefore: CGFloat = 0
  public var defaultTabInterval: CGFloat = 0
  public var tabStops: [NSTextTab] = []
  public var baseWritingDirection = NSWritingDirection.leftToRight
  public var alignment = NSTextAlignment.natural

  public override init() {}
}

extension NSAttributedString.Key {
  public static var font: Self { Self("font") }
  public static var foregroundColor: Self { Self("foregroundColor") }
  public static var backgroundColor: Self { Self("backgroundColor") }
  public static var baselineOffset: Self { Self("baselineOffset") }
  public static var paragraphStyle: Self { Self("paragraphStyle") }
  public static var strikethroughStyle: Self { Self("strikethroughStyle") }
  public static var link: Self { Self("link") }
}
