/// A node of the document: a paragraph, a list, a list's item, a table's cell.
///
/// Its ``kind`` says which of ``children``, ``inlines`` and ``lines`` holds its content. The other two are empty.
/// Copying a block costs one reference.
public struct Block: Identifiable, Sendable {
  /// Names a block within its stream; another stream has the same ids. It stays the same while the block grows, and
  /// however the text was cut.
  public struct ID: Hashable, Sendable {
    /// The source offset of the line that the block starts on.
    let line: Int
    /// Tells apart the blocks that start on one line: their depth, plus the column for a cell.
    let rank: Int
  }

  package enum Content: Sendable {
    case none
    case children(SharedList<Block>)
    case inlines(InlineContent)
    case lines(SharedList<CodeLine>)
  }

  struct Fields: Sendable {
    var id: ID
    var kind: Kind
    var range: Range<Int>
    var isSealed: Bool
    var followsBlankLine: Bool
    var hasUnresolvedReference = false
    var content = Content.none
  }

  /// Changed only while one block has it.
  private final class Storage: @unchecked Sendable {
    @exclusivity(unchecked) var fields: Fields
    @exclusivity(unchecked) var revision: Int

    @inline(__always) init(_ fields: consuming Fields, revision: Int) {
      self.fields = fields
      self.revision = revision
    }
  }

  private var storage: Storage

  @inline(__always) init(_ fields: consuming Fields, revision: Int) {
    storage = Storage(fields, revision: revision)
  }

  /// Builds the block in its own storage, which spares a copy of the fields.
  @inline(__always) init(_ fields: consuming Fields, revision: Int, _ complete: (inout Fields) -> Void) {
    self.init(fields, revision: revision)
    complete(&storage.fields)
  }

  /// Makes this a new version. It is changed in place unless someone else still has the old one.
  @inline(__always) mutating func change(revision: Int, _ body: (inout Fields) -> Void) {
    if isKnownUniquelyReferenced(&storage) {
      storage.revision = revision
    } else {
      storage = Storage(storage.fields, revision: revision)
    }
    body(&storage.fields)
  }

  var fields: Fields { _read { yield storage.fields } }
  package var content: Content { storage.fields.content }

  public var id: ID { storage.fields.id }
  public var kind: Kind { storage.fields.kind }

  /// Where the block stands in the text, in UTF-8 offsets, without the white space that ends its last line.
  public var range: Range<Int> { storage.fields.range }

  /// Whether the block is finished. Only a late link definition can change it now.
  public var isSealed: Bool { storage.fields.isSealed }

  /// Two versions of a block with the same revision are equal, descendants included.
  public var revision: Int { storage.revision }

  /// Whether a blank line comes right before the block. Unlike a list's tightness, later text cannot change it.
  public var followsBlankLine: Bool { storage.fields.followsBlankLine }

  /// Whether ``inlines`` holds a `[label]` that a definition would turn into a link.
  public var hasUnresolvedReference: Bool { storage.fields.hasUnresolvedReference }

  /// The blocks in a quote, alert, list, item, table or row.
  public var children: SharedList<Block> {
    if case .children(let children) = storage.fields.content { children } else { SharedList() }
  }

  /// The text of a paragraph, heading or cell. In a paragraph of over a kilobyte, plain text may come in pieces.
  public var inlines: SharedList<Inline> {
    if case .inlines(let content) = storage.fields.content { content.inlines } else { SharedList() }
  }

  /// The lines of a code or HTML block.
  public var lines: SharedList<CodeLine> {
    if case .lines(let lines) = storage.fields.content { lines } else { SharedList() }
  }
}

extension Block: Hashable {
  /// Compares everything but the revision.
  ///
  /// - Complexity: O(1) for copies of one block, and for versions whose ranges differ.
  public static func == (left: Block, right: Block) -> Bool {
    left.storage === right.storage
      || (left.fields.hasSameAttributes(as: right.fields) && left.children == right.children
        && left.inlines == right.inlines && left.lines == right.lines)
  }

  public func hash(into hasher: inout Hasher) {
    hasher.combine(id)
    hasher.combine(range)
  }
}

extension Block.Fields {
  func hasSameAttributes(as other: Self) -> Bool {
    range == other.range && id == other.id && isSealed == other.isSealed && kind == other.kind
      && followsBlankLine == other.followsBlankLine && hasUnresolvedReference == other.hasUnresolvedReference
  }
}
