import Foundation

/// On Apple's systems these are bridged to the fonts and strings of the toolkits.
public typealias CTFont = AnyObject
public typealias CFAttributedString = NSAttributedString

public final class CTLine {}

public struct CTLineBoundsOptions: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let useGlyphPathBounds = Self(rawValue: 8)
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func CTLineCreateWithAttributedString(_ attrString: CFAttributedString) -> CTLine { CTLine() }

// swift-format-ignore: AlwaysUseLowerCamelCase
public func CTLineGetBoundsWithOptions(_ line: CTLine, _ options: CTLineBoundsOptions) -> CGRect { .zero }

// swift-format-ignore: AlwaysUseLowerCamelCase
public func CTLineGetTypographicBounds(
  _ line: CTLine, _ ascent: UnsafeMutablePointer<CGFloat>?, _ descent: UnsafeMutablePointer<CGFloat>?,
  _ leading: UnsafeMutablePointer<CGFloat>?
) -> Double { 0 }
