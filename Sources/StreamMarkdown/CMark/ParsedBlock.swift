/// What cmark made of a window.
struct ParsedDocument {
  var blocks: [ParsedBlock] = []

  /// Nil if the last leaf is not text, or a definition may hide its newest bytes.
  var openText: OpenText?
}

/// The text of the leaf that the next bytes would go into.
struct OpenText: Sendable {
  let written: [UInt8]
  let endsPlainly: Bool
}

/// A block of a parsed window. Its lines are the window's, not the document's.
///
/// A class only so that walking the tree copies nothing. It does not outlive the update that made it.
final class ParsedBlock {
  @exclusivity(unchecked) var kind: Block.Kind
  @exclusivity(unchecked) var firstLine: Int
  @exclusivity(unchecked) var lastLine: Int
  /// The block's first byte within its first line.
  @exclusivity(unchecked) var column: Int
  /// A cell's end within its line.
  @exclusivity(unchecked) var endColumn: Int?
  /// Whether the next line could still belong to it.
  @exclusivity(unchecked) var isOpen = false
  @exclusivity(unchecked) var children: [ParsedBlock] = []
  @exclusivity(unchecked) var leaf = Leaf.none
  /// Empty unless the leaf is text.
  @exclusivity(unchecked) var text = Text()

  init(_ kind: Block.Kind, line: Int, column: Int) {
    self.kind = kind
    (firstLine, lastLine) = (line, line)
    self.column = column
  }

  enum Leaf {
    case none
    case text
    case lines(Lines)
    /// The width of the containers' prefixes in the table's delimiter row.
    case table(delimiterColumn: Int)
  }

  struct Text {
    /// The text as it was written, less the definitions at its start and its containers' prefixes.
    var written: [UInt8] = []
    /// What cmark's inline pass reads. Nil if definitions were all that it held, so that cmark left no node.
    var source: LeafText?
    /// The spans of `source`, once they are found. Nil if anything outside the leaf has a say in them.
    var inlines: [Inline]?
    /// The whole paragraph, if it starts with what may be a link definition.
    var definitions: [UInt8]?
  }

  struct Lines {
    /// Only the lines from the safe prefix on.
    var new: [CodeLine]
    /// The window's lines that hold content, which leaves out fences.
    var contentLines: Range<Int>
    var isFenced: Bool
  }

  var isText: Bool {
    if case .text = leaf { true } else { false }
  }

  /// Whether cmark has dropped this paragraph as definitions, or still could.
  var mayVanish: Bool {
    isText && (text.source == nil || (isOpen && text.definitions != nil))
  }
}
