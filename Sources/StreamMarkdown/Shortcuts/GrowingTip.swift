import MDBytes

/// The end of the preview, while new bytes cannot change the blocks. Most deltas are such, and need no block pass.
///
/// It gives way to a whole parse when unsure, and never touches what is committed.
struct GrowingTip: Sendable {
  typealias Line = UnsafeBufferPointer<UInt8>

  let isCode: Bool
  /// How many bytes of the unfinished line the preview shows. Spaces at the end of text wait, as cmark trims them.
  private var shownCount: Int
  /// The version of the top-level block before the one that is shown, and its count of bytes.
  ///
  /// A caller keeps the blocks that it saw last, so those cannot grow in place. By then it has let go of these.
  private var spare: Block?
  private var spareCount = 0
  /// Whether plain bytes can simply be added to the last inline.
  private var endsPlainly = true
  private var followsBracket = false
  /// The leaf's text as cmark found it, and how many bytes the line had then. Nil if it cannot be read by itself.
  private var known: (text: [UInt8], byteCount: Int, isCell: Bool)?

  /// Finds the tip of a preview that was just parsed from `line`, which starts at `offset`.
  init?(of blocks: SharedList<Block>, openText: OpenText?, line: Line, offset: Int, rules: Dialect.Rules) {
    let text = Line(rebasing: line.droppingLast(while: \.isSpaceOrTab))
    guard let leaf = blocks.openLeaf, leaf.range.upperBound == offset + text.count else { return nil }
    if case .code = leaf.kind {
      guard !leaf.lines.open.isEmpty else { return nil }
      (isCode, shownCount) = (true, line.count)
      return
    }
    guard let openText else { return nil }
    (isCode, shownCount, followsBracket) = (false, text.count, openText.written.holds("]"))
    endsPlainly =
      openText.endsPlainly
      && PlainText.mayFollow(text, endingIn: leaf.inlines.open.last, followsBracket: followsBracket)
    if Self.isDecided(openText.written, by: text, rules: rules) {
      known = (openText.written, text.count, leaf.kind == .cell)
    }
  }

  /// Adds the rest of `line` to `blocks`. Returns false, having changed nothing, unless that is plain text or code.
  mutating func addPlainText(of line: Line, offset: Int, to blocks: inout SharedList<Block>, revision: Int) -> Bool {
    guard
      isCode
        ? line.find(0, from: shownCount) == line.count
        : endsPlainly && PlainText.fills(line, from: shownCount, followsBracket: followsBracket)
    else { return false }
    let visibleCount = line.droppingLast(while: \.isSpaceOrTab).count
    let end = isCode ? line.count : visibleCount
    guard end > shownCount else { return true }
    // The pieces of a very long line of code must come of one version after another.
    if spare == nil || (isCode && end > CodeLine.wholeSize) { (spare, spareCount) = (blocks.open.last, shownCount) }
    swap(&spare, &blocks.open.last)
    let added = String(bytes: Line(rebasing: line[spareCount..<end]))
    blocks.growOpenLeaf(to: offset + visibleCount, revision: revision) { [isCode] fields in
      if isCode {
        fields.content.changeLines { $0.open.last?.append(added) }
      } else {
        fields.content.changeInlines { $0.open.last?.appendText(added) }
      }
    }
    (spareCount, shownCount) = (shownCount, end)
    return true
  }

  /// Reads the leaf's spans again, with the rest of `line`. Returns false, having changed nothing, if the new bytes
  /// may change more than those.
  mutating func readSpans(
    of line: Line, offset: Int, to blocks: inout SharedList<Block>, revision: Int, document: inout Document
  ) -> Bool {
    let text = Line(rebasing: line.droppingLast(while: \.isSpaceOrTab))
    guard let known, let leaf = blocks.openLeaf else { return false }
    let added = Line(rebasing: text[known.byteCount...])
    guard Self.keepsBlocks(adding: added, to: text, isCell: known.isCell) else { return false }
    let end = offset + text.count
    let spans = document.spans(of: leaf, text: known.text + added, end: end, ending: Ending(ofUnfinished: line))
    // A paragraph whose text all waits is not shown.
    guard !spans.inlines.isEmpty else { return false }
    if end != leaf.range.upperBound || !spans.inlines.elementsEqual(leaf.inlines.open) {
      blocks.growOpenLeaf(to: end, revision: revision) { fields in
        fields.content.changeInlines { $0.open = OpenElements(spans.inlines) }
        fields.hasUnresolvedReference = spans.hasUnresolvedReference
      }
    }
    spare = nil
    (shownCount, endsPlainly) = (
      text.count,
      spans.endsPlainly && PlainText.mayFollow(text, endingIn: spans.inlines.last, followsBracket: followsBracket)
    )
    return true
  }

  /// Whether the line has shown that it is text of this leaf: it is no row of markers, tag, definition or box.
  private static func isDecided(_ text: [UInt8], by line: Line, rules: Dialect.Rules) -> Bool {
    text.withUnsafeBufferPointer { text in
      let last = Line(rebasing: text[text.droppingLast { $0 != .newline }.endIndex...].drop(while: \.isSpaceOrTab))
      guard last.contains(where: { $0.isLetter || $0 >= 0x80 }),
        Line(rebasing: line.suffix(last.count)).hasSameBytes(as: last)
      else { return false }
      let mayDefine = [text, last].contains {
        LinkLabel.mayOpenDefinition($0) || ($0.has("[", at: 0) && $0.has("]", at: $0.count - 1))
      }
      return !mayDefine && (rules.contains(.tags) || !last.has("<", at: 0))
    }
  }

  /// A pipe may make a table or a cell, a bracket may check a task, and hashes may close a heading.
  private static func keepsBlocks(adding added: Line, to line: Line, isCell: Bool) -> Bool {
    guard added.allSatisfy({ $0 >= .space && $0 != "|" && $0 != "]" }), line.last != UInt8(ascii: "#"),
      !Mark.occurs(in: added)
    else { return false }
    // Code, math and tags may enclose the pipes before them.
    return isCell ? !line.holds("`", or: "$", or: "\\") && !line.holds("<") : !line.holds("|")
  }
}
