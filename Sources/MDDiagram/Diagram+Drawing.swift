extension Diagram {
  /// A diagram as paths and texts, in points from its top left corner.
  ///
  /// Draw the paths in order and then the texts, all in the colour of the text around them. Nothing needs a background.
  public struct Drawing: Hashable, Sendable {
    /// A position. `y` grows downwards.
    public struct Point: Hashable, Sendable {
      /// The distance from the left.
      public let x: Double
      /// The distance from the top.
      public let y: Double
    }

    /// Points joined by straight lines. Curves and arrow heads are paths too.
    public struct Path: Hashable, Sendable {
      /// Two or more points.
      public let points: [Point]
      /// Whether the last point joins the first.
      public internal(set) var isClosed = false
      /// From 0, for no fill, to 1.
      public internal(set) var fillOpacity = 0.0
      /// From 0 to 1.
      public internal(set) var strokeOpacity = 1.0
      /// The width of the stroke.
      public internal(set) var lineWidth = 1.0
      /// Whether the stroke is dashes of 4 points with gaps of 4.
      public internal(set) var isDashed = false
    }

    /// One line of text, for which room was left in a sans-serif font.
    public struct Text: Hashable, Sendable {
      /// Plain text with no control characters.
      public let string: String
      /// The middle of the line's height, and the middle or the left end of its width.
      public let position: Point
      /// Whether ``position`` is the middle of the width.
      public let isCentered: Bool
      /// The size of the font.
      public let fontSize: Double
    }

    /// The width, with a small margin.
    public let width: Double
    /// The height, with a small margin.
    public let height: Double
    /// Outlines, lines and arrow heads, from back to front.
    public let paths: [Path]
    /// The labels.
    public let texts: [Text]
    /// The diagram in words, for a screen reader.
    public let alternative: String
  }
}
