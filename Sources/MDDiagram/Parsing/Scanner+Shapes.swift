import MDBytes

extension Shape {
  private static let names: [(StaticString, Shape)] = [
    ("rect", .rectangle), ("process", .rectangle), ("rounded", .rounded), ("stadium", .stadium), ("pill", .stadium),
    ("circle", .circle), ("dbl-circ", .doubleCircle), ("fr-rect", .subroutine), ("subproc", .subroutine),
    ("cyl", .cylinder), ("cylinder", .cylinder), ("db", .cylinder), ("database", .cylinder), ("diam", .diamond),
    ("diamond", .diamond), ("decision", .diamond), ("hex", .hexagon), ("hexagon", .hexagon), ("odd", .flag),
    ("lean-r", .leaningRight), ("lean-l", .leaningLeft), ("trap-b", .trapezoid), ("trap-t", .invertedTrapezoid),
  ]

  init?(name: Span) {
    guard let entry = Self.names.first(where: { name.equals($0.0) }) else { return nil }
    self = entry.1
  }
}

extension Scanner {
  /// What a further pair of brackets makes of a shape.
  private static let innerBrackets: [(outer: Shape, opener: StaticString, closer: StaticString, shape: Shape)] = [
    (.rectangle, "[", "]", .subroutine),
    (.rectangle, "(", ")", .cylinder),
    (.rectangle, "/", "/", .leaningRight),
    (.rectangle, "\\", "\\", .leaningLeft),
    (.rectangle, "/", "\\", .trapezoid),
    (.rectangle, "\\", "/", .invertedTrapezoid),
    (.rounded, "[", "]", .stadium),
    (.rounded, "(", ")", .circle),
    (.circle, "(", ")", .doubleCircle),
    (.diamond, "{", "}", .hexagon),
  ]

  /// Matches the outer brackets first, so that `[/api/users]` and `[(a) or (b)]` are rectangles with all their text.
  mutating func takeShape() throws(Refusal) -> (Shape, Span) {
    var ahead = self
    var shape: Shape = ahead.take(oneOf: [("(", .rounded), ("{", .diamond), (">", .flag)]) ?? .rectangle
    var text = try takeBracketed()
    for brackets in Self.innerBrackets where brackets.outer == shape {
      guard let inner = text.inside(brackets.opener, brackets.closer), Self.isOnePair(text) else { continue }
      shape = brackets.shape
      text = inner
    }
    return (shape, text)
  }

  private static func isOnePair(_ text: Span) -> Bool {
    var scanner = Scanner(text)
    if scanner.next.isAny(of: "/\\") { return true }
    return (try? scanner.takeBracketed()) != nil && scanner.rest.isEmpty
  }
}
