import Bytes

/// The end of the preview, when plain bytes can simply be added to it. Most deltas are such, and need no parse.
///
/// It gives way to cmark when unsure, and never touches what is committed.
struct GrowingTip: Sendable {
  let isCode: Bool
  /// How many bytes of the unfinished line the preview shows. Spaces at the end of text wait, as cmark trims them.
  private var shownCount: Int
  /// The source offset at which the leaf ends.
  private var end: Int

  /// Finds the tip of a preview that was just parsed from `line`, which starts at `offset`.
  init?(of blocks: SharedList<Block>, line: ArraySlice<UInt8>, offset: Int) {
    let text = line.droppingLast(while: \.isSpaceOrTab)
    end = offset + text.count
    var leaf: Block?
    var siblings = blocks
    while let index = siblings.indexOfOpenBlock(endingAt: end) {
      leaf = siblings[index]
      siblings = siblings[index].children
    }
    guard let leaf else { return nil }
    if case .code = leaf.kind {
      guard !leaf.lines.open.isEmpty else { return nil }
      (isCode, shownCount) = (true, line.count)
    } else {
      guard Self.endsPlainly(text), leaf.inlines.open.acceptsText(after: text) else { return nil }
      (isCode, shownCount) = (false, text.count)
    }
  }

  /// Adds the rest of `line` to `blocks`. Returns false, having changed nothing, if that needs a parse.
  mutating func grow(_ blocks: inout SharedList<Block>, to line: ArraySlice<UInt8>, offset: Int, revision: Int) -> Bool
  {
    let new = line[shownCount...]
    guard isCode ? !new.contains(0) : new.indices.allSatisfy({ Self.isPlain(at: $0, in: line) }) else { return false }
    let visible = new.droppingLast(while: \.isSpaceOrTab)
    let added = isCode ? new : visible
    guard !added.isEmpty else { return true }
    guard isCode || visible.last ?? 0 < 0x80 || Neighbor(endOf: visible) != .space else { return false }
    let newEnd = visible.isEmpty ? end : offset + visible.endIndex
    append(String(bytes: added), to: &blocks, newEnd: newEnd, revision: revision)
    (shownCount, end) = (added.endIndex, newEnd)
    return true
  }

  private func append(_ text: String, to blocks: inout SharedList<Block>, newEnd: Int, revision: Int) {
    guard let index = blocks.indexOfOpenBlock(endingAt: end) else { return }
    var fields = blocks[index].fields
    fields.range = fields.range.lowerBound..<newEnd
    switch fields.content {
    case .children(var children):
      append(text, to: &children, newEnd: newEnd, revision: revision)
      fields.content = .children(children)
    case .inlines(var inlines):
      inlines.open.appendText(text)
      fields.content = .inlines(inlines)
    case .lines(var lines):
      lines.open[lines.open.count - 1].append(text)
      fields.content = .lines(lines)
    case .none: break
    }
    blocks.open[index - blocks.sealedEndIndex] = Block(fields, revision: revision)
    // The empty cells that pad a short row stand at its end.
    for padding in index + 1..<blocks.endIndex {
      var cell = blocks[padding].fields
      cell.range = newEnd..<newEnd
      blocks.replace(at: padding, with: Block(cell, revision: revision))
    }
  }

  private static func isPlain(at index: Int, in line: ArraySlice<UInt8>) -> Bool {
    let byte = line[index]
    if byte.isAlphanumeric || byte == .space || byte >= 0x80 { return byte != 0xEF || Mark(at: index, in: line) == nil }
    switch byte {
    case ".": return !line.has("www", at: index - 3)
    case "/": return !line.has(":", at: index - 1)
    // These may end a link, or start an image.
    case ")": return !line.holds("]")
    case "!": return index > line.startIndex && line[index - 1].isAlphanumeric
    default: return byte.isAny(of: ",-'\"?;:%+=^{}(")
    }
  }

  /// Whether the last word is no address, entity or escape, and ends in no marker.
  private static func endsPlainly(_ text: ArraySlice<UInt8>) -> Bool {
    guard let last = text.indices.last, isPlain(at: last, in: text) else { return false }
    let word = text[text.droppingLast { !$0.isSpaceOrTab }.endIndex...]
    return !word.contains { $0.isAny(of: "@&\\<") } && !word.contains(text: ":/") && !word.contains(text: "www.")
  }
}

extension SharedList<Block> {
  fileprivate func indexOfOpenBlock(endingAt end: Int) -> Int? {
    open.lastIndex { $0.range.upperBound == end && !$0.range.isEmpty }.map { sealedEndIndex + $0 }
  }
}

extension [Inline] {
  /// Whether these inlines end in text that ends as `source` does.
  fileprivate func acceptsText(after source: ArraySlice<UInt8>) -> Bool {
    switch last {
    case .text(let text), .code(let text): text.utf8.last == source.last
    case .emphasis(let children), .strong(let children), .strikethrough(let children):
      children.acceptsText(after: source)
    default: false
    }
  }

  fileprivate mutating func appendText(_ added: String) {
    switch popLast() {
    case .text(let text): append(.text(text + added))
    case .code(let text): append(.code(text + added))
    case .emphasis(let children): append(.emphasis(children.appendingText(added)))
    case .strong(let children): append(.strong(children.appendingText(added)))
    case .strikethrough(let children): append(.strikethrough(children.appendingText(added)))
    default: assertionFailure("The tip accepts no text")
    }
  }

  private func appendingText(_ added: String) -> [Inline] {
    var copy = self
    copy.appendText(added)
    return copy
  }
}
