import MDBytes

/// Parses markdown while it arrives.
///
/// ```swift
/// var stream = MarkdownStream(dialect: .chat)
/// let update = stream.append("Some **bo")
/// print(stream.blocks[0].inlines[1])  // strong([text("bo")]), with no marker
/// stream.append("ld** text")
/// stream.finish()
/// ```
///
/// However the text is cut, the finished tree is the same. In the `gfm` and `commonmark` dialects it is cmark-gfm's.
/// A stream is a value, and any number of them may run on different threads.
public struct MarkdownStream: Sendable {
  /// Which references a link definition resolves.
  @nonexhaustive
  public enum DefinitionScope: Hashable, Sendable {
    /// All of them, as in cmark. A late definition revises the sealed blocks that use it.
    case wholeDocument
    /// Only those after it, for output that cannot be revised. A definition that comes too late stays visible.
    case laterText
  }

  /// What a renderer sees. The stream changes it in place, unless a renderer has kept it.
  @usableFromInline package private(set) var current = Boxed(wrappedValue: StreamVersion())
  @Boxed var parser: StreamParser

  private var version: StreamVersion {
    @inline(__always) _read { yield current.wrappedValue }
    @inline(__always) _modify { yield &current.wrappedValue }
  }

  /// An empty stream.
  public init(dialect: Dialect = .chat, definitions: DefinitionScope = .wholeDocument, limits: Limits = Limits()) {
    self.init(dialect: dialect, definitions: definitions, limits: limits, knowing: nil)
  }

  /// - Parameter known: The definitions from an earlier reading of the same text.
  package init(dialect: Dialect, definitions: DefinitionScope, limits: Limits, knowing known: KnownDefinitions?) {
    let references = References(
      isRetroactive: definitions == .wholeDocument, expansionLimit: limits.definitionExpansion, knowing: known)
    parser = StreamParser(document: Document(dialect: dialect, references: references, limits: limits))
    version.mayRevise = references.isRetroactive
  }

  /// A finished stream of a whole text, such as a saved answer.
  public init(parsing text: String, dialect: Dialect = .chat, limits: Limits = Limits()) {
    self.init(dialect: dialect, limits: limits)
    append(text)
    finish()
  }

  /// The sealed blocks, then the open ones with a preview of the unfinished line.
  public var blocks: SharedList<Block> { current.blocks }

  /// Whether ``finish(interrupted:)`` has been called.
  public var isFinished: Bool { version.isFinished }

  /// The limits that the text has gone past.
  public var exceededLimits: Set<Limits.Kind> { parser.document.exceededLimits }

  /// The UTF-8 offset before which nothing can change, but for late definitions and a list that turns loose.
  public var safePrefix: Int { version.safePrefix }

  /// How many bytes have been appended.
  public var receivedCount: Int { version.receivedCount }

  package var cutOffset: Int? { version.cutOffset }

  /// How many times a sealed leaf has been revised.
  package var revisionCount: Int { version.late.wrappedValue.revisionCount }
  package var knownDefinitions: KnownDefinitions? { parser.document.leaves.references.known }

  /// Adds the next piece of text. A finished stream ignores it.
  ///
  /// - Complexity: O(the text, plus the unsettled part of the open paragraph or line).
  @discardableResult
  public mutating func append(_ text: String) -> Update {
    text.withBytes { append(buffer: $0, isString: true) }
  }

  /// Adds the next bytes of UTF-8, which may end inside a character. Invalid bytes show as U+FFFD.
  @discardableResult @inlinable
  public mutating func append(_ bytes: some Sequence<UInt8>) -> Update {
    bytes.withContiguousStorageIfAvailable { append(buffer: $0, isString: false) }
      ?? Array(bytes).withUnsafeBufferPointer { append(buffer: $0, isString: false) }
  }

  /// Seals what is open.
  ///
  /// - Parameter interrupted: Whether the text was cut off. If so, the spans open at its end keep their styles.
  @discardableResult
  public mutating func finish(interrupted: Bool = false) -> Update {
    let before = blocks
    let revisedPaths =
      isFinished ? [] : _parser.wrappedValue.finish(interrupted: interrupted, into: &current.wrappedValue)
    return Update(before: before, after: blocks, revisedPaths: revisedPaths)
  }

  /// Lets go of the sealed blocks before `index`, for a caller that has printed them.
  ///
  /// They leave ``blocks`` and are no longer revised. The indices of the others stay the same.
  public mutating func releaseBlocks(before index: Int) {
    releaseBlocks(before: index, keepsRevising: false)
  }

  /// - Parameter keepsRevising: Whether the blocks that wait for a definition are set aside, and still revised.
  package mutating func releaseBlocks(before index: Int, keepsRevising: Bool) {
    guard min(index, version.outline.sealedEndIndex) > version.outline.startIndex else { return }
    parser.document.release(before: index, keepsRevising: keepsRevising)
    version.outline.release(before: index)
  }

  /// Like `append`, for a caller that needs no ``Update``. Plain text then only joins the growth.
  ///
  /// - Parameter text: The bytes of a string.
  package mutating func add(_ text: Bytes) {
    _ = _parser.wrappedValue.read(text, isString: true, into: &current.wrappedValue)
  }

  /// Takes back the text from `offset` on. Returns false, changing nothing, if some of that may have been sealed.
  package mutating func retract(from offset: Int) -> Bool {
    _parser.wrappedValue.retract(from: offset, in: &current.wrappedValue)
  }

  @usableFromInline mutating func append(buffer: UnsafeBufferPointer<UInt8>, isString: Bool) -> Update {
    let before = blocks
    let revisedPaths = _parser.wrappedValue.read(buffer, isString: isString, into: &current.wrappedValue)
    version.catchUp()
    return Update(before: before, after: version.outline, revisedPaths: revisedPaths ?? [])
  }
}
