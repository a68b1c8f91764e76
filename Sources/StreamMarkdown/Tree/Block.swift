import MDBytes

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

  @usableFromInline struct Fields: Sendable {
    var id: ID
    var kind: Kind
    var range: Range<Int>
    var isSealed: Bool
    var followsBlankLine: Bool
    var revision: Int
    var hasUnresolvedReference = false
    var hasClosingFence = false
    var isFenceWritten = false
    @usableFromInline var children = SharedList<Block>()
    @usableFromInline var text = InlineContent()
    @usableFromInline var lines = SharedList<CodeLine>()
  }

  @usableFromInline var storage: Boxed<Fields>

  @inline(__always) init(_ fields: consuming Fields) {
    storage = Boxed(wrappedValue: fields)
  }

  /// They are changed in place, unless someone else still has this version.
  @inlinable var fields: Fields {
    @inline(__always) _read { yield storage.wrappedValue }
    @inline(__always) _modify { yield &storage.wrappedValue }
  }

  package var text: InlineContent { fields.text }

  /// The same while it grows.
  public var id: ID { fields.id }
  /// What it is, and so what it holds.
  public var kind: Kind { fields.kind }

  /// Where the block stands in the text, in UTF-8 offsets, without the white space that ends its last line.
  public var range: Range<Int> { fields.range }

  /// Whether the block is finished. Only a late link definition can change it now.
  public var isSealed: Bool { fields.isSealed }

  /// Two versions of a block with the same revision are equal, descendants included.
  public var revision: Int { fields.revision }

  /// Whether a blank line comes right before the block. Unlike a list's tightness, later text cannot change it.
  public var followsBlankLine: Bool { fields.followsBlankLine }

  /// Whether ``inlines`` holds a `[label]` that a definition would turn into a link.
  public var hasUnresolvedReference: Bool { fields.hasUnresolvedReference }

  /// Whether it is code whose author has said that it ends.
  package var hasClosingFence: Bool { fields.hasClosingFence }

  /// Whether it is code whose author has opened a fence and not closed it. Code that the dialect has found has none.
  package var hasOpenFence: Bool { fields.isFenceWritten && !fields.hasClosingFence }

  /// The blocks in a quote, alert, list, item, table or row.
  @inlinable public var children: SharedList<Block> { fields.children }

  /// The text of a paragraph, heading or cell. In a paragraph of over a kilobyte, plain text may come in pieces.
  @inlinable public var inlines: SharedList<Inline> { fields.text.inlines }

  /// The lines of a code or HTML block.
  @inlinable public var lines: SharedList<CodeLine> { fields.lines }
}

extension Block: Hashable {
  /// Compares everything but the revision.
  ///
  /// - Complexity: O(1) for copies of one block, and for versions whose ranges differ.
  public static func == (left: Block, right: Block) -> Bool {
    if left.storage.isSame(as: right.storage) { return true }
    guard left.hasSameAttributes(as: right) else { return false }
    return left.children == right.children && left.inlines == right.inlines && left.lines == right.lines
  }

  /// Hashes a part of what equality compares.
  public func hash(into hasher: inout Hasher) {
    hasher.combine(id)
    hasher.combine(range)
  }

  func hasSameAttributes(as other: Self) -> Bool {
    guard range == other.range, id == other.id, kind == other.kind, isSealed == other.isSealed else { return false }
    return followsBlankLine == other.followsBlankLine && hasUnresolvedReference == other.hasUnresolvedReference
  }
}
