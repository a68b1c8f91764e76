/// A Mermaid diagram that can be drawn as text, as SVG or by a toolkit.
///
/// It holds what was parsed. Each way of drawing lays it out anew, so keep a result that is needed twice.
public struct Diagram: Sendable {
  /// A stretch of a row of text.
  package struct Piece: Hashable, Sendable {
    /// What to print. It holds no control character.
    package let text: String
    /// Whether the author wrote it. The rest is lines and spaces.
    package let isLabel: Bool
  }

  let document: Document
  let measure: @Sendable (String) -> Int

  /// Nil for an unknown kind, a syntax error, or past a limit. `measure` gives a string's terminal columns.
  package init?(mermaid source: String, measure: @escaping @Sendable (String) -> Int) {
    guard let document = try? Document(mermaid: source) else { return nil }
    guard document.textSize <= Limit.textBytes(forSourceOf: source.utf8.count) else { return nil }
    guard document.isAffordable(with: Metrics(measure: measure)) else { return nil }
    self.document = document
    self.measure = measure
  }

  /// The diagram as text, or nil if it cannot fit. A nil width is unbounded. No row ends in spaces.
  package func rows(width: Int?, isASCII: Bool) -> [[Piece]]? {
    guard let scene = document.scene(fitting: width, measure: measure) else { return nil }
    return TextWriter(scene, glyphs: isASCII ? .ascii : .unicode)?.rows
  }

  /// One `<svg>` element, in the colour of the text around it.
  package var svg: String { SVGWriter.element(for: drawing) }

  /// What a toolkit draws.
  ///
  /// - Complexity: Lays the diagram out on each call.
  public var drawing: Drawing {
    DrawingWriter.drawing(of: document.sceneForPicture(measure: measure), alternative: document.alternative)
  }
}
