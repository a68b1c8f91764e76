/// A block of a parsed window. Its lines are the window's, not the document's.
///
/// A class only so that walking the tree copies nothing. It does not outlive the update that made it.
final class ParsedBlock {
  enum Leaf {
    case none
    case text
    case lines(Lines)
    case formulas(FencedFormulas)
    /// The width of the containers' prefixes in the table's delimiter row.
    case table(delimiterColumn: Int)
  }

  struct Lines {
    /// Only the lines from the safe prefix on.
    var new: [CodeLine]
    /// The window's lines that hold content, which leaves out fences.
    var contentLines: Range<Int>
    var isFenced: Bool
  }

  @exclusivity(unchecked) var kind: Block.Kind
  @exclusivity(unchecked) var firstLine: Int
  @exclusivity(unchecked) var lastLine: Int
  /// The block's first byte within its first line.
  @exclusivity(unchecked) var column: Int
  /// A cell's end within its line.
  @exclusivity(unchecked) var endColumn: Int?
  /// Whether the next line could still belong to it.
  @exclusivity(unchecked) var isOpen = false
  /// Whether it is the leaf that the next bytes would go into.
  @exclusivity(unchecked) var takesNextBytes = false
  @exclusivity(unchecked) var children: [ParsedBlock] = []
  @exclusivity(unchecked) var leaf = Leaf.none
  /// Less the definitions at its start. Nil if they were all that it held, so that cmark left no node.
  @exclusivity(unchecked) var text: LeafText?
  /// The whole paragraph, if it starts with what may be a link definition.
  @exclusivity(unchecked) var definitions: [UInt8]?

  init(_ kind: Block.Kind, line: Int, column: Int, definitions: [UInt8]? = nil) {
    self.kind = kind
    firstLine = line
    lastLine = line
    self.column = column
    self.definitions = definitions
  }

  var isText: Bool {
    if case .text = leaf { true } else { false }
  }

  var holdsBlocks: Bool {
    switch leaf {
    case .none, .table: true
    case .text, .lines, .formulas: false
    }
  }

  /// Whether cmark has dropped this paragraph as definitions, or still could.
  var mayVanish: Bool { definitions != nil && (isOpen || text == nil) }
}
