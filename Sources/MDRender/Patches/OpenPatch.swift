import MDBytes
import MDJSON
import StreamMarkdown

/// One entry of the patches while it grows: a top-level block, or a whole section.
///
/// It keeps the HTML that was sent from where the sealed part ends, to send only what differs from that.
struct OpenPatch: Sendable {
  /// A short block is sent whole, which is easier to read and costs about the same.
  private static let minimumKeep = 64

  let id: Int
  /// Nil for a whole section.
  let blockID: Block.ID?
  /// Whether a late definition has changed HTML that was sent as sealed.
  var isOutdated = false
  private var driver: FrameDriver<HTMLWriter>
  /// The end of the HTML that was sent, and where that starts.
  private var sent = ByteBuffer()
  private var sentStart = 0
  private var isNew = true
  /// Whether all of it has been written, though its place in the frame may still move.
  private var isDone = false
  /// The HTML of the frame in hand.
  private var html = ByteBuffer()

  init(id: Int, block: (index: Int, id: Block.ID)?, options: Boxed<HTMLOptions>) {
    self.id = id
    blockID = block?.id
    driver = FrameDriver(writer: HTMLWriter(options: options), blockIndex: block?.index)
  }

  /// Adds an entry for what has changed, if anything has.
  mutating func update(to section: Section, at index: Int, isSealed: Bool, output: inout SectionPatches.Output) {
    let start = write(section) ?? (isSealed ? sentStart + sent.count : nil)
    output.work += 1 + html.count
    if let start { send(from: start, at: index, isSealed: isSealed, to: &output.entries) }
  }

  /// Returns false if it needs the section after all.
  mutating func take(_ frame: GrowthFrame, at index: Int, output: inout SectionPatches.Output) -> Bool {
    guard let change = driver.take(frame) else { return false }
    guard change != .none else { return true }
    html.removeAll()
    let start = driver.draft.markup.offset
    writeDraft()
    output.work += 1 + html.count
    send(from: start, at: index, isSealed: false, to: &output.entries)
    return true
  }

  /// Adds an entry for where `html`, which starts at `start`, differs from what was sent.
  private mutating func send(from start: Int, at index: Int, isSealed: Bool, to entries: inout ByteBuffer) {
    if start < sentStart {
      sent.removeAll()
      sentStart = start
    }
    let offset = start - sentStart
    var keep = offset + sent.withBytes { html.withBytes($0.part(offset...).commonPrefixCount) }
    let isSame = keep == sent.count && keep == offset + html.count
    sent.removeAll(from: offset)
    sent.append(html)
    if isNew || isSealed || !isSame {
      while keep < sent.count, sent[keep].isContinuation { keep -= 1 }
      if sentStart == 0, keep < Self.minimumKeep { keep = 0 }
      let entry = Entry(index: index, id: id, isSealed: isSealed, keep: sentStart + keep)
      sent.withBytes { [keep] in entry.write(html: $0.part(keep...), to: &entries) }
    }
    isNew = false
    let sealedEnd = driver.writer.markup.offset
    guard sealedEnd >= Self.minimumKeep, sealedEnd > sentStart else { return }
    sent.removeFirst(sealedEnd - sentStart)
    sentStart = sealedEnd
  }

  /// Fills `html`, and returns where it starts. Nil if the driver has found no change.
  private mutating func write(_ section: Section) -> Int? {
    html.removeAll()
    guard !isDone else { return nil }
    isDone = driver.writeSealed(of: section, policy: .rewriting)
    let sealedStart = driver.writer.markup.offset
    driver.writer.markup.move(to: &html)
    if isDone { return sealedStart }
    guard driver.updateDraft(of: section) != .none else { return nil }
    let start = html.isEmpty ? driver.draft.markup.offset : sealedStart
    writeDraft()
    return start
  }

  @inline(__always) private mutating func writeDraft() {
    driver.draft.markup.move(to: &html)
    let tail = driver.tail
    driver.draft.writeEnd(tail, to: &html)
  }
}

/// One element of a frame's `blocks`.
private struct Entry {
  let index: Int
  let id: Int
  let isSealed: Bool
  let keep: Int

  func write(html: Bytes, to entries: inout ByteBuffer) {
    let isFirst = entries.isEmpty
    entries.appendFields { fields in
      if !isFirst { fields.add(",") }
      fields.add(#"{"index":"#, number: index)
      fields.add(#","id":"#, number: id)
      if isSealed { fields.add(#","sealed":true"#) } else { fields.add(#","sealed":false"#) }
      if keep > 0 { fields.add(#","keep":"#, number: keep) }
      fields.add(#","html":"#)
    }
    JSONString.appendQuoted(html, to: &entries)
    entries.append(text: "}")
  }
}
