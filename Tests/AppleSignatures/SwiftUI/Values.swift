import CoreText
import Foundation

public enum Alignment: Sendable { case leading, center, trailing, bottom }
public enum HorizontalAlignment: Sendable { case leading, center, trailing }
public enum VerticalAlignment: Sendable { case top, center, firstTextBaseline }
public enum UnitPoint: Sendable { case top, bottom, center, leading, topLeading }
public enum AxisSet: Sendable { case horizontal, vertical }
public enum ColorScheme: Sendable { case light, dark }
public enum LayoutDirection: Sendable { case leftToRight, rightToLeft }
public enum TextSelectability: Sendable { case enabled }
public enum AccessibilityChildBehavior: Sendable { case ignore, combine, contain }

public struct EdgeSet: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let top = Self(rawValue: 1)
  public static let leading = Self(rawValue: 2)
  public static let horizontal = Self(rawValue: 4)
  public static let vertical = Self(rawValue: 8)
  public static let all = Self(rawValue: 16)
}

public struct AccessibilityTraits: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let isHeader = Self(rawValue: 1)
  public static let isSelected = Self(rawValue: 2)
}

public struct Color: Hashable, Sendable {
  public static let clear = Color(red: 0, green: 0, blue: 0, opacity: 0)

  public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {}
}

extension Color: PrimitiveView {}

public struct Font: Hashable, Sendable {
  public enum Weight: Sendable { case regular, semibold }
  public enum Design: Sendable { case `default`, monospaced }

  private init() {}
  public init(_ font: CTFont) {}
  public static func custom(_ name: String, fixedSize: CGFloat) -> Font { Font() }
  public static func system(size: CGFloat, weight: Weight? = nil, design: Design? = nil) -> Font { Font() }
  public func monospaced() -> Font { self }
  public func weight(_ weight: Weight) -> Font { self }
  public func italic() -> Font { self }
}

extension AttributeScopes {
  public struct SwiftUIAttributes: AttributeScope {
    public enum FontAttribute: AttributedStringKey {
      public typealias Value = Font
      public static let name = "FontAttribute"
    }

    public enum ColorAttribute: AttributedStringKey {
      public typealias Value = Color
      public static let name = "ColorAttribute"
    }

    public enum OffsetAttribute: AttributedStringKey {
      public typealias Value = CGFloat
      public static let name = "OffsetAttribute"
    }

    public enum LineAttribute: AttributedStringKey {
      public typealias Value = Text.LineStyle
      public static let name = "LineAttribute"
    }

    public let font: FontAttribute
    public let foregroundColor: ColorAttribute
    public let backgroundColor: ColorAttribute
    public let baselineOffset: OffsetAttribute
    public let underlineStyle: LineAttribute
    public let strikethroughStyle: LineAttribute
  }

  public var swiftUI: SwiftUIAttributes.Type { SwiftUIAttributes.self }
}
