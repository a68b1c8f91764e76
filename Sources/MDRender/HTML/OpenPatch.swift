import Bytes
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

  init(section: Section, block: (index: Int, value: Block)?, options: HTMLOptions) {
    key = Key(section: section.id, block: block?.value.id)
    index = block?.index
    self.options = options
    writer = HTMLWriter(options: options)
    revisionCount = section.revisionCount
  }

  /// What to send, or nil if nothing has changed.
  mutating func update(_ section: Section, isSealed: Bool) -> Change? {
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
    return preview.markup.bytes
  }
}
