extension Formula {
  /// A position. `y` grows downwards.
  public struct Point: Hashable, Sendable {
    /// The distance from the left.
    public let x: Double
    /// The distance from the top.
    public let y: Double

    func moved(by offset: Point) -> Point { Point(x: x + offset.x, y: y + offset.y) }
  }

  /// A text in one font.
  public struct GlyphRun: Hashable, Sendable {
    /// Plain text on one line.
    public let text: String
    /// The font that it was measured in.
    public let font: Font
    /// The left end of its baseline.
    public internal(set) var origin: Point
  }

  /// A rectangle to fill, such as the bar of a fraction.
  public struct Rule: Hashable, Sendable {
    /// Its top left corner.
    public internal(set) var origin: Point
    /// Its width.
    public let width: Double
    /// Its height, which may be less than a pixel.
    public let height: Double
  }

  /// Points joined by straight lines, to stroke with round caps and joins. Curves are paths too.
  public struct Path: Hashable, Sendable {
    /// Two or more points.
    public internal(set) var points: [Point]
    /// The width of the stroke.
    public let lineWidth: Double
  }

  /// A typeset formula, measured from its top left corner. Draw all of it in the colour of the text, in any order.
  public struct Layout: Hashable, Sendable {
    /// The true width, which may be more than was asked for.
    public let width: Double
    /// From the top to the baseline of the first line.
    public let ascent: Double
    /// From that baseline to the bottom.
    public let descent: Double
    /// Letters, digits and signs.
    public let glyphRuns: [GlyphRun]
    /// Fraction bars, and lines over and under.
    public let rules: [Rule]
    /// Stretched brackets, radicals, integrals, braces, accents and frames.
    public let paths: [Path]

    /// The ascent and the descent together.
    public var height: Double { ascent + descent }

    init(_ box: FormulaBox) {
      var page = FormulaBox()
      page.place(box, x: 0, y: box.ascent)
      width = box.width
      ascent = box.ascent
      descent = box.descent
      glyphRuns = page.glyphRuns
      rules = page.rules
      paths = page.paths
    }
  }
}
