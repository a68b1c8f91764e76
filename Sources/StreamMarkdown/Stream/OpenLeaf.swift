import MDBytes

/// The leaf that the preview ends in. It takes the bytes that cannot change the blocks, as most deltas cannot.
enum OpenLeaf: Equatable, Sendable {
  /// A line of code, of which so many bytes are shown.
  case code(shownCount: Int)
  /// Text whose parser has so many bytes of the line. Spaces at its end wait, since cmark trims them.
  case prose(shownCount: Int)
  /// The line is empty or only markers so far, and the complete lines are shown without it.
  case waiting
  /// The next byte may change the blocks.
  case undecided

  /// The unfinished line.
  struct Line {
    let text: Bytes
    /// Where it starts in the source.
    let offset: Int
    /// No byte from this index on needs repair.
    let soundStart: Int
  }

  /// The open leaf of a preview that the block pass has just made from the one line in `line`.
  init(of blocks: SharedList<Block>, text: LeafText?, line: Window, in document: inout Document) {
    self = .undecided
    guard let leaf = blocks.openLeaf, leaf.range.upperBound == line.lines[0].place.end else { return }
    line.withText(ofLine: 0) { line in
      if case .code = leaf.kind, leaf.lines.sealedEndIndex < leaf.lines.endIndex {
        self = .code(shownCount: line.count)
      }
      guard let text, !leaf.inlines.isEmpty else { return }
      let visible = Bytes(rebasing: line.withoutEndSpace)
      guard text.bytes.withBytes({ document.lineRules.staysText(visible, endingLeaf: $0) }) else { return }
      self = .prose(shownCount: visible.count)
    }
  }

  /// Adds what is new in the unfinished line to `version`. Returns false if the block pass has to run.
  @inline(__always) mutating func take(_ line: Line, into version: inout StreamVersion, of document: inout Document)
    -> Bool
  {
    let text = line.text
    let visibleCount = text.withoutEndSpace.count
    let end = line.offset + visibleCount
    switch self {
    case .undecided: return false
    case .waiting: return start(line, endingAt: end, in: &version, of: &document)
    case .code(let shownCount):
      guard shownCount < text.count else { return true }
      guard line.soundStart <= shownCount else { return false }
      version.grow(by: text.part(shownCount...), to: end)
      self = .code(shownCount: text.count)
    case .prose(let shownCount):
      let added = text.part(shownCount..<visibleCount)
      guard line.soundStart <= shownCount, Self.keepsBlocks(added, in: text) else { return false }
      self = .prose(shownCount: visibleCount)
      guard document.leaves.appendToOpenLeaf(added) else {
        return Self.showOpenText(of: &document, ending: Ending(ofUnfinished: text), to: end, in: &version)
      }
      if !added.isEmpty { version.grow(by: added, to: end) }
    }
    return true
  }

  /// Goes on waiting, or starts a line of the open fence. Returns false if the line starts anything else.
  @inline(never) private mutating func start(
    _ line: Line, endingAt end: Int, in version: inout StreamVersion, of document: inout Document
  ) -> Bool {
    guard !document.lineRules.isUndecided(line.text) else { return true }
    guard line.soundStart <= 0, let code = document.openFence?.code(in: line.text) else { return false }
    let revision = version.startReshaping()
    version.outline.growOpenLeaf(to: end, revision: revision) { $0.lines.append(open: code) }
    self = .code(shownCount: line.text.count)
    return true
  }

  /// Returns false if there is nothing to show, so that the leaf may have to go.
  @inline(never) private static func showOpenText(
    of document: inout Document, ending: Ending, to end: Int, in version: inout StreamVersion
  ) -> Bool {
    var isShown = false
    var isExtended = false
    let revision = version.startReshaping()
    version.outline.growOpenLeaf(to: end, revision: revision) { fields in
      let old = fields.text.inlines
      isShown = document.leaves.preview(ending: ending, into: &fields)
      isExtended = fields.text.inlines.extends(old)
    }
    if !isExtended { version.revisions.rewrite = revision }
    return isShown
  }

  @inline(__always) private static func keepsBlocks(_ added: Bytes, in line: Bytes) -> Bool {
    for index in added.indices where !added[index].isLetter && added[index] != .space {
      if mayChangeBlocks(at: index, of: added, in: line) { return false }
    }
    return true
  }

  @inline(__always) private static func mayChangeBlocks(at index: Int, of added: Bytes, in line: Bytes) -> Bool {
    let byte = added[index]
    guard byte < 0x80 else { return byte == Mark.leadByte && Mark(at: index, in: added) != nil }
    switch byte {
    // A pipe may make a cell, hashes may close a heading, and a tag may be read as a block.
    case ..<UInt8.space, "|", "#", "<": return true
    case "]": return mayCheckTask(line) || mayCloseTag(line)
    case ">": return mayCloseTag(line)
    // Code and math may enclose the pipes before them.
    case "`", "$", "\\": return line.contains(anyOf: "|")
    default: return false
    }
  }

  private static func mayCheckTask(_ line: Bytes) -> Bool { line.contains(text: "[x]") || line.contains(text: "[X]") }

  /// A closing tag may end a wrapper or the reasoning.
  private static func mayCloseTag(_ line: Bytes) -> Bool { line.contains(text: "</") || line.contains(text: "[/") }
}
