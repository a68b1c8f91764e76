import MDBytes

/// The leaf that the preview ends in. It takes the bytes that cannot change the blocks, as most deltas cannot.
enum OpenLeaf: Sendable {
  /// A line of code, of which so many bytes are shown.
  case code(shownCount: Int)
  /// Text whose parser has so many bytes of the line. Spaces at its end wait, since cmark trims them.
  case prose(shownCount: Int)
  /// The line is empty or only markers so far, and the complete lines are shown without it.
  case waiting
  /// The next byte may change the blocks.
  case undecided

  /// The open leaf of a preview that the block pass has just made from `line`.
  init(of blocks: SharedList<Block>, text: LeafText?, line: SourceLine, rules: LineRules) {
    self = .undecided
    guard let leaf = blocks.openLeaf, leaf.range.upperBound == line.place.end else { return }
    if case .code = leaf.kind, leaf.lines.sealedEndIndex < leaf.lines.endIndex {
      self = .code(shownCount: line.text.count)
    }
    let visible = line.text.withoutEndSpace
    guard let text, !leaf.inlines.isEmpty, rules.staysText(visible, endingLeaf: text.bytes) else { return }
    self = .prose(shownCount: visible.count)
  }

  /// Adds what is new in the unfinished line to `blocks`, and gives what it changes the next revision.
  /// Returns false if the block pass has to run.
  ///
  /// - Parameter offset: Where the line starts in the source.
  mutating func take(
    _ line: Bytes, at offset: Int, into blocks: inout SharedList<Block>, of document: inout Document,
    revisions: inout Revisions
  ) -> Bool {
    let visibleCount = line.withoutEndSpace.count
    let end = offset + visibleCount
    switch self {
    case .undecided: return false
    case .waiting:
      guard !document.lineRules.isUndecided(line) else { return true }
      guard let code = document.openFence?.code(in: line) else { return false }
      blocks.growOpenLeaf(to: end, revision: revisions.next()) { $0.lines.append(open: code) }
      self = .code(shownCount: line.count)
    case .code(let shownCount):
      let added = line.part(shownCount...)
      guard !added.isEmpty, !SourceLine.needsRepair(added) else { return added.isEmpty }
      blocks.growOpenLeaf(to: end, revision: revisions.next()) { $0.lines.tip?.append(String(bytes: added)) }
      self = .code(shownCount: line.count)
    case .prose(let shownCount):
      let added = line.part(shownCount..<visibleCount)
      guard Self.keepsBlocks(added, in: line) else { return false }
      self = .prose(shownCount: visibleCount)
      guard document.leaves.appendToOpenLeaf(added) else {
        return Self.showOpenText(of: &document, ending: Ending(ofUnfinished: line), to: end, in: &blocks, &revisions)
      }
      guard !added.isEmpty else { return true }
      blocks.growOpenLeaf(to: end, revision: revisions.next()) { $0.text.appendText(String(bytes: added), upTo: end) }
    }
    return true
  }

  /// Returns false if there is nothing to show, so that the leaf may have to go.
  @inline(never) private static func showOpenText(
    of document: inout Document, ending: Ending, to end: Int, in blocks: inout SharedList<Block>,
    _ revisions: inout Revisions
  ) -> Bool {
    var isShown = false
    var isExtended = false
    blocks.growOpenLeaf(to: end, revision: revisions.next()) { fields in
      let old = fields.text.inlines
      isShown = document.leaves.preview(ending: ending, into: &fields)
      isExtended = fields.text.inlines.extends(old)
    }
    if !isExtended { revisions.rewrite = revisions.latest }
    return isShown
  }

  private static func keepsBlocks(_ added: Bytes, in line: Bytes) -> Bool {
    var isASCII = true
    for byte in added where !byte.isAlphanumeric && byte != .space {
      // A pipe may make a cell, hashes may close a heading, and a box may check a task.
      if byte < .space || byte.isAny(of: "|#") { return false }
      if byte == "]", line.contains(text: "[x]") || line.contains(text: "[X]") { return false }
      // A closing tag may end a wrapper or the reasoning.
      if byte.isAny(of: ">]"), line.contains(text: "</") || line.contains(text: "[/") { return false }
      // Code and math may enclose the pipes before them.
      if byte.isAny(of: "`$\\"), line.contains(anyOf: "|") { return false }
      if byte >= 0x80 { isASCII = false }
    }
    return isASCII || (added.isValidUTF8 && Mark.first(in: added) == nil)
  }
}
