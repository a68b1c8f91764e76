extension ViewTheme {
  /// A colour in sRGB.
  public struct Color: Hashable, Sendable, ExpressibleByIntegerLiteral {
    /// As in `0xRRGGBB`.
    public let rgb: UInt32

    /// From `0xRRGGBB`.
    public init(rgb: UInt32) {
      self.rgb = rgb & 0xFF_FFFF
    }

    /// From `0xRRGGBB`.
    public init(integerLiteral rgb: UInt32) {
      self.init(rgb: rgb)
    }

    /// From three values between 0 and 1.
    public init(red: Double, green: Double, blue: Double) {
      self.init(rgb: [red, green, blue].reduce(0) { $0 << 8 | UInt32((max(0, min(1, $1)) * 255).rounded()) })
    }

    /// From `#RRGGBB`, with or without the sign. Nil for anything else.
    public init?(hex: String) {
      let digits = hex.dropFirst(hex.hasPrefix("#") ? 1 : 0)
      guard digits.count == 6, digits.allSatisfy(\.isHexDigit), let rgb = UInt32(digits, radix: 16) else { return nil }
      self.init(rgb: rgb)
    }

    /// From 0 to 1.
    public var red: Double { Double(rgb >> 16 & 0xFF) / 255 }
    /// From 0 to 1.
    public var green: Double { Double(rgb >> 8 & 0xFF) / 255 }
    /// From 0 to 1.
    public var blue: Double { Double(rgb & 0xFF) / 255 }
  }
}

extension ViewTheme.Color {
  /// As WCAG defines it, from 1 to 21.
  func contrast(with other: Self) -> Double {
    (max(luminance, other.luminance) + 0.05) / (min(luminance, other.luminance) + 0.05)
  }

  func isReadable(on surface: Self) -> Bool { contrast(with: surface) >= 4.5 }

  /// With the greatest share of another colour, up to a limit, that passes a test.
  func mixed(with other: Self, by limit: Double, lessUntil isGood: (Self) -> Bool) -> Self {
    let mixes = (1...20).reversed().lazy.map { step in
      let share = limit * Double(step) / 20
      return Self(
        red: red + (other.red - red) * share, green: green + (other.green - green) * share,
        blue: blue + (other.blue - blue) * share)
    }
    return mixes.first(where: isGood) ?? self
  }

  private var luminance: Double { 0.2126 * Self.linear(red) + 0.7152 * Self.linear(green) + 0.0722 * Self.linear(blue) }

  /// The power of 2.4 is taken as 2 + 13/32, which needs only square roots and so no maths library.
  private static func linear(_ value: Double) -> Double {
    guard value > 0.04045 else { return value / 12.92 }
    let base = (value + 0.055) / 1.055
    let fourthRoot = base.squareRoot().squareRoot()
    let eighthRoot = fourthRoot.squareRoot()
    return base * base * fourthRoot * eighthRoot * eighthRoot.squareRoot().squareRoot()
  }
}
