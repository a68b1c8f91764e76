/// Measures text in the font that a formula will be drawn in. Any text font will do.
public protocol FormulaMeasurer {
  /// The measures of one line of text.
  func measure(_ text: String, in font: Formula.Font) -> Formula.Metrics
}

extension Formula {
  /// A variant of the host's font.
  public struct Font: Hashable, Sendable {
    /// The font size, which is smaller in a script and larger for a big operator.
    public let size: Double
    /// Set for variables.
    public internal(set) var isItalic = false
    /// Set within `\mathbf`.
    public internal(set) var isBold = false
  }

  /// The room that a text takes. Heights are those of its ink, and not those of the font's line.
  public struct Metrics: Hashable, Sendable {
    /// How far the text advances.
    public var width: Double
    /// How far its ink rises above the baseline.
    public var ascent: Double
    /// How far its ink falls below the baseline. It is negative for a sign that floats, such as `=`.
    public var descent: Double
    /// How far its ink starts before its origin. Less than zero counts as zero.
    public var leftOverhang: Double
    /// How far its ink goes on after its advance, as that of an italic `f` does. Less than zero counts as zero.
    public var rightOverhang: Double

    /// From a toolkit's measures.
    public init(width: Double, ascent: Double, descent: Double, leftOverhang: Double = 0, rightOverhang: Double = 0) {
      self.width = width
      self.ascent = ascent
      self.descent = descent
      self.leftOverhang = leftOverhang
      self.rightOverhang = rightOverhang
    }
  }
}
