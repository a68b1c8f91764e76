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
    if case .code = leaf.kind, !leaf.lines.open.isEmpty { self = .code(shownCount: line.text.count) }
    let visible = line.text.droppingLast { $0.isSpaceOrTab }
    if let text, rules.staysText(visible, endingLeaf: text.bytes) { self = .prose(shownCount: visible.count) }
  }

  /// Adds what is new in the unfinished line to `blocks`. Returns false, having changed nothing, if it cannot.
  ///
  /// - Parameter offset: Where the line starts in the source.
  mutating func take(
    _ line: Bytes, at offset: Int, into blocks: inout SharedList<Block>, of document: inout Document, revision: Int
  ) -> Bool {
    let visibleCount = line.droppingLast { $0.isSpaceOrTab }.count
    let end = offset + visibleCount
    switch self {
    case .undecided: return false
    case .waiting:
      guard !document.lineRules.isUndecided(line) else { return true }
      guard let code = document.openFence?.code(in: line) else { return false }
      blocks.growOpenLeaf(to: end, revision: revision) { $0.content.changeLines { $0.open.append(code) } }
      self = .code(shownCount: line.count)
    case .code(let shownCount):
      let added = line.part(shownCount...)
      guard !added.isEmpty, !SourceLine.needsRepair(added) else { return added.isEmpty }
      let text = String(bytes: added)
      blocks.growOpenLeaf(to: end, revision: revision) { $0.content.changeLines { $0.open.last?.append(text) } }
      self = .code(shownCount: line.count)
    case .prose(let shownCount):
      let added = line.part(shownCount..<visibleCount)
      guard Self.keepsBlocks(added, in: line) else { return false }
      let preview = document.leaves.preview(adding: added, ending: Ending(ofUnfinished: line))
      guard !preview.content.inlines.isEmpty else { return false }
      blocks.growOpenLeaf(to: end, revision: revision) { fields in
        fields.content = .inlines(preview.content)
        fields.hasUnresolvedReference = preview.hasUnresolvedReference
      }
      self = .prose(shownCount: visibleCount)
    }
    return true
  }

  private static func keepsBlocks(_ added: Bytes, in line: Bytes) -> Bool {
    for byte in added where !byte.isAlphanumeric {
      // A pipe may make a cell, a bracket may check a task, and hashes may close a heading.
      if byte < .space || byte.isAny(of: "|]#") { return false }
      // Code and math may enclose the pipes before them.
      if byte.isAny(of: "`$\\"), line.contains(anyOf: "|") { return false }
    }
    return !SourceLine.needsRepair(added) && Mark.first(in: added) == nil
  }
}
