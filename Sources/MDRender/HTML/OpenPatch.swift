import MDBytes
import StreamMarkdown

/// The HTML of one growing block or section. Only the part that may still change is kept, and written again.
struct OpenPatch: Sendable {
  struct Key: Hashable, Sendable {
    let section: Section.ID
    let block: Block.ID?
  }

  typealias Change = (keep: Int, html: [UInt8])

  /// A short block is sent whole, which is easier to read and costs about the same.
  private static let minimumKeep = 64

  let key: Key
  /// Nil for a whole section.
  private let index: Int?
  private let options: HTMLOptions
  private var cursor: BlockCursor?
  private var writer: HTMLWriter
  private var revisionCount: Int
  /// How many bytes of the HTML are settled and forgotten.
  private var settledCount = 0
  /// The rest of the HTML that was sent, if any was.
  private var tail: [UInt8]?
  /// The block as it was sent, or the section's last one.
  private var shown: Block?
  private var sizeAfterLastLine = 0

  init(section: Section, block: (index: Int, value: Block)?, options: HTMLOptions) {
    key = Key(section: section.id, block: block?.value.id)
    index = block?.index
    self.options = options
    writer = HTMLWriter(options: options)
    revisionCount = section.revisionCount
  }

  /// What to send, or nil if nothing has changed.
  mutating func update(_ section: Section, isSealed: Bool) -> Change? {
    let block = index.map { section.blocks[$0] } ?? section.blocks.last
    let isContinued = section.onlyGrows && !isSealed && revisionCount == section.revisionCount
    if isContinued, tail != nil, block?.revision == shown?.revision, block?.id == shown?.id { return nil }
    defer { shown = block }
    if isContinued, let change = extendLongLine(of: block) { return change }
    if revisionCount != section.revisionCount || !section.onlyGrows || cursor?.isStale(in: section.blocks) == true {
      (cursor, writer, revisionCount) = (nil, HTMLWriter(options: options), section.revisionCount)
      if settledCount > 0 { (settledCount, tail) = (0, nil) }
    }
    let html = section.isEmpty ? [] : write(section)
    let isSame = html == tail
    var common = zip(html, tail ?? []).prefix { $0 == $1 }.count { _ in true }
    while common < html.count, html[common].isContinuation { common -= 1 }
    if settledCount == 0, common < Self.minimumKeep { common = 0 }
    let change = (settledCount + common, Array(html[common...]))
    // Settled bytes wait in the writer until there are enough to be worth keeping.
    let settled = section.onlyGrows && writer.markup.bytes.count >= Self.minimumKeep ? writer.markup.bytes.count : 0
    writer.markup.bytes.removeFirst(settled)
    (settledCount, tail) = (settledCount + settled, Array(html[settled...]))
    return isSame && !isSealed ? nil : change
  }

  /// Sends only the new end of a long line of code. That is past the part that is highlighted.
  private mutating func extendLongLine(of block: Block?) -> Change? {
    guard let old = shown?.lastCodeLine, options.replacements.isEmpty,
      let added = block?.lastCodeLine?.text(after: old), var html = tail.take()
    else {
      return nil
    }
    var markup = Markup(showsControls: !options.isUnsafe)
    markup.add(text: added, in: .code)
    let end = html.count - sizeAfterLastLine
    html.insert(contentsOf: markup.bytes, at: end)
    tail = html
    return (settledCount + end, Array(html[end...]))
  }

  /// The HTML from `settledCount` on.
  private mutating func write(_ section: Section) -> [UInt8] {
    if cursor == nil, index == nil { writer.open(section) }
    var cursor = cursor ?? BlockCursor(at: index ?? 0)
    let end = index.map { $0 + 1 }
    cursor.advance(in: section, upTo: end, reach: .sealed, writer: &writer)
    self.cursor = cursor
    var preview = writer
    cursor.advance(in: section, upTo: end, reach: .preview, writer: &preview)
    if index == nil { preview.close(section) }
    sizeAfterLastLine = preview.markup.bytes.count - preview.endOfLastLine
    return preview.markup.bytes
  }
}

extension Block {
  fileprivate var lastCodeLine: CodeLine? { children.last?.lastCodeLine ?? lines.last }
}
