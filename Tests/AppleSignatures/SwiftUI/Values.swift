import Foundation

public enum Alignment: Sendable { case leading, center, trailing }
public enum HorizontalAlignment: Sendable { case leading, center }
public enum VerticalAlignment: Sendable { case top, center }
public enum ColorScheme: Sendable { case light, dark }
public enum LayoutDirection: Sendable { case leftToRight, rightToLeft }
public enum TextSelectability: Sendable { case enabled }
public enum AccessibilityChildBehavior: Sendable { case ignore, combine }

public struct EdgeSet: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let top = Self(rawValue: 1)
  public static let trailing = Self(rawValue: 2)
  public static let horizontal = Self(rawValue: 4)
  public static let vertical = Self(rawValue: 8)
  public static let all = Self(rawValue: 16)
}

public struct AccessibilityTraits: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let isHeader = Self(rawValue: 1)
}

public struct Color: Hashable, Sendable {
  public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {}
}

extension Color: PrimitiveView {}

public struct Font: Hashable, Sendable {
  public enum Weight: Sendable { case regular, semibold }
  public enum Design: Sendable { case `default`, monospaced }

  public static func system(size: CGFloat, weight: Weight? = nil, design: Design? = nil) -> Font { Font() }
  public func italic() -> Font { self }
}

public protocol EnvironmentKey {
  associatedtype Value
  static var defaultValue: Value { get }
}

public struct EnvironmentValues {
  public var colorScheme: ColorScheme
  public var layoutDirection: LayoutDirection

  public subscript<Key: EnvironmentKey>(key: Key.Type) -> Key.Value {
    get { Key.defaultValue }
    set {}
  }
}

@propertyWrapper public struct Environment<Value> {
  public init(_ keyPath: KeyPath<EnvironmentValues, Value>) {}
  public var wrappedValue: Value { fatalError() }
}

@propertyWrapper public struct ScaledMetric<Value: BinaryFloatingPoint> {
  public init(wrappedValue: Value) {}
  public var wrappedValue: Value { fatalError() }
}

@propertyWrapper public struct State<Value> {
  public init(wrappedValue: Value) {}
  public init(initialValue: Value) {}

  public var wrappedValue: Value {
    get { fatalError() }
    nonmutating set {}
  }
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

/// On Linux these are in another module, and lack `bytes(for:)`.
public struct URLRequest: Sendable {}

public final class URLSession: Sendable {
  public static let shared = URLSession()

  public func bytes(for request: URLRequest) async throws -> (AsyncThrowingStream<UInt8, any Error>, Void) {
    fatalError()
  }
}
