import Bytes

/// Parses markdown while it arrives.
///
/// ```swift
/// var stream = MarkdownStream(dialect: .chat)
/// stream.append("Some **bo")
/// stream.blocks  // one open paragraph, in which "bo" is strong
/// stream.append("ld** text")
/// stream.finish()
/// ```
///
/// However the text is cut, the finished tree is the one that cmark-gfm makes of the whole. A stream is a value, and
/// any number of them may run on different threads.
public struct MarkdownStream: Sendable {
  /// Which references a link definition resolves.
  public enum DefinitionScope: Hashable, Sendable {
    /// All of them, as in cmark. A late definition revises the sealed blocks that use it.
    case wholeDocument
    /// Only those after it, for output that cannot be revised. A definition that comes too late stays visible.
    case laterText
  }

  /// The sealed blocks, then the open ones with a preview of the unfinished line.
  public private(set) var blocks = SharedList<Block>()
  public private(set) var isFinished = false

  /// How many updates have revised a sealed block.
  package private(set) var revisionCount = 0

  var document: Document
  /// Tests turn this off to compare the plain path with a parse.
  var growsPlainText = true
  private var splitter = LineSplitter()
  private var tip: GrowingTip?
  private var revision = 0

  public init(dialect: Dialect = .chat, definitions: DefinitionScope = .wholeDocument) {
    document = Document(dialect: dialect, definitions: definitions)
  }

  /// The UTF-8 offset before which nothing can change, but for late definitions and a list that turns loose.
  public var safePrefix: Int { document.window.safePrefix }

  /// How many bytes have been appended.
  public var received: Int { splitter.received }

  /// Whether a definition may yet revise a sealed block.
  package var mayRevise: Bool { !isFinished && document.references.scope == .wholeDocument }

  /// Adds the next piece of text. A finished stream ignores it.
  ///
  /// - Complexity: O(the text, plus the unsettled part of the open paragraph or line).
  @discardableResult
  public mutating func append(_ text: String) -> Update {
    var text = text
    return text.withUTF8 { append(buffer: $0) }
  }

  /// Adds the next bytes of UTF-8, which may end inside a character. Invalid bytes show as U+FFFD.
  @discardableResult
  public mutating func append(_ bytes: some Sequence<UInt8>) -> Update {
    bytes.withContiguousStorageIfAvailable { append(buffer: $0) }
      ?? Array(bytes).withUnsafeBufferPointer { append(buffer: $0) }
  }

  /// Seals what is open.
  ///
  /// - Parameter interrupted: Whether the text was cut off. If so, the spans open at its end keep their styles.
  @discardableResult
  public mutating func finish(interrupted: Bool = false) -> Update {
    let before = blocks
    guard !isFinished else { return Update(before: before, after: blocks, revisedPaths: []) }
    isFinished = true
    let repair = interrupted ? repair(for: splitter.pending[...], isStreaming: false) : nil
    if !splitter.pending.isEmpty { splitter.endLine(in: &document.window) }
    let revised = commit(.finish, repair: repair)
    blocks = document.blocks
    return Update(before: before, after: blocks, revisedPaths: revised)
  }

  /// Lets go of the sealed blocks before `index`, for a caller that has printed them.
  ///
  /// They leave ``blocks`` and are no longer revised. The indices of the others stay the same.
  public mutating func releaseBlocks(before index: Int) {
    guard min(index, blocks.sealedEndIndex) > blocks.startIndex else { return }
    document.release(before: index)
    blocks.release(before: index)
  }

  private mutating func append(buffer: UnsafeBufferPointer<UInt8>) -> Update {
    let before = blocks
    var revised: [[Int]] = []
    if !isFinished {
      let lineCount = document.window.lines.count
      splitter.append(buffer, to: &document.window)
      if document.window.lines.count > lineCount { revised = commit(.commit, repair: nil) }
      updatePreview()
    }
    return Update(before: before, after: blocks, revisedPaths: revised)
  }

  private mutating func commit(_ pass: TreeBuilder.Pass, repair: SpanRepair?) -> [[Int]] {
    (tip, revision) = (nil, revision + 1)
    let revised = document.commit(
      through: splitter.offset, pass: pass, repair: repair, shown: blocks, revision: revision)
    if !revised.isEmpty { (blocks, revisionCount) = (document.blocks, revisionCount + 1) }
    return revised
  }

  private mutating func updatePreview() {
    revision += 1
    var line = splitter.pending.wholeCharacters
    if tip?.grow(&blocks, to: line, offset: splitter.offset, revision: revision) == true { return }
    tip = nil

    var context = LineStart.Context.text
    if case .fence(let isNested) = document.openLeaf { context = .fence(isNested: isNested) }
    if LineStart.isUndecided(line, in: context) { line = [] }
    let repair = repair(for: line, isStreaming: true)
    guard !line.isEmpty || repair != nil else {
      blocks = document.blocks
      return
    }
    let preview = document.preview(
      adding: line, at: splitter.place(of: line), repair: repair, shown: blocks, revision: revision)
    blocks = preview.blocks
    if growsPlainText, !line.isEmpty, preview.endsPlainly {
      tip = GrowingTip(of: blocks, line: line, offset: splitter.offset)
    }
  }

  /// How to close the spans of the last leaf, if `line` or an open paragraph may have left any open.
  private func repair(for line: ArraySlice<UInt8>, isStreaming: Bool) -> SpanRepair? {
    let repair = SpanRepair(isStreaming: isStreaming, mayExtendLastByte: line.last?.isSpaceOrTab == false)
    guard line.isEmpty else { return repair }
    guard case .paragraph(let source) = document.openLeaf, repair.repair(source) != nil else { return nil }
    return repair
  }
}
