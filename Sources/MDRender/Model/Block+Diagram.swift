import MDDiagram
import StreamMarkdown

extension Block {
  /// A longer fence is written line by line, like any other.
  private static let diagramSizeLimit = 32_768
  /// How many of its last lines a frame shows while it is open.
  private static let previewedLineCount = 60

  /// Whether it is a Mermaid fence, which must be held back until it is known whether it can be drawn.
  package var mayBeDiagram: Bool {
    guard case .code(let code) = kind, range.count <= Self.diagramSizeLimit else { return false }
    return code.language?.lowercased() == "mermaid"
  }

  /// Nil while more of it may come, and if it has been cut off.
  package var diagramSource: String? {
    mayBeDiagram && isSealed && hasClosingFence ? lines.map { $0.text }.joined(separator: "\n") : nil
  }

  package var diagram: Diagram? { diagramSource.flatMap { Diagram(drawing: $0) } }

  /// The lines to show of a diagram that is not drawn. While it is open they are few, since each frame writes them anew.
  package var shownSource: [CodeLine] { Array(lines.suffix(isSealed ? lines.count : Self.previewedLineCount)) }
}

extension Diagram {
  package init?(drawing source: String) {
    self.init(mermaid: source) { $0.displayWidth }
  }
}
