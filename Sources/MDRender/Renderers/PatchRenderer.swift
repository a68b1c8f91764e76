import MDBytes
import MDJSON
import StreamMarkdown

/// Writes a line of JSON for each snapshot, with the HTML of the top-level blocks that changed, for a web page to apply.
///
/// ```json
/// {"received":57,"safe":31,"final":false,"count":3,"blocks":[{"index":2,"id":7,"sealed":false,"html":"<p>…</p>\n"}]}
/// ```
///
/// An entry with `"keep":N` keeps the first N UTF-8 bytes of the HTML at its index. A labelled section is one block.
public struct PatchRenderer: Renderer {
  /// What has been sent of a section.
  private struct Sent {
    /// The id and the revision of each sealed block.
    var sealed: [(id: Int, revision: Int)] = []
    var revisionCount = 0
  }

  public private(set) var written: WrittenBlocks?
  private let options: HTMLOptions
  private var sent: [Section.ID: Sent] = [:]
  /// By index in the frame.
  private var open: [Int: OpenPatch] = [:]
  private var openIDs: [OpenPatch.Key: Int] = [:]
  /// The first sections, which are complete and sent.
  private var done = (sectionCount: 0, blockCount: 0)
  private var nextID = 0
  private var entries: [UInt8] = []

  public init(options: HTMLOptions = HTMLOptions()) {
    self.options = options
  }

  public mutating func render(_ snapshot: Snapshot) -> String {
    var count = done.blockCount
    var isPlaceFixed = true
    for index in done.sectionCount..<snapshot.sections.endIndex {
      let section = snapshot.sections[index]
      count += update(section, at: count, isPlaceFixed: isPlaceFixed)
      if section.isComplete, index == done.sectionCount { (done, sent[section.id]) = ((index + 1, count), nil) }
      if !section.isComplete, section.role != .panel { isPlaceFixed = false }
    }
    for index in open.keys where index >= count { open[index] = nil }
    return #"{"received":\#(snapshot.receivedCount),"safe":\#(snapshot.safePrefix),"final":\#(snapshot.isFinal),"#
      + #""count":\#(count),"blocks":[\#(entries.takeString())]}\#n"#
  }

  /// Returns how many blocks of the frame the section takes.
  private mutating func update(_ section: Section, at base: Int, isPlaceFixed: Bool) -> Int {
    let isOneBlock = section.role != .answer || section.label != nil
    // A panel keeps its place while it is empty.
    let count = isOneBlock ? (section.isEmpty && section.role != .panel ? 0 : 1) : section.blocks.endIndex
    var sent = sent.removeValue(forKey: section.id) ?? Sent()
    if !isOneBlock, sent.revisionCount != section.revisionCount { revise(section, at: base, sent: &sent) }
    for position in sent.sealed.count..<count {
      let block = isOneBlock ? nil : section.blocks[position]
      let isSealed = isPlaceFixed && (block?.isSealed ?? section.isComplete)
      let id = update(section, block: block.map { (position, $0) }, at: base + position, isSealed: isSealed)
      if isSealed { sent.sealed.append((id, block?.revision ?? 0)) }
    }
    if !section.mayRevise, !isOneBlock { written = WrittenBlocks(sectionID: section.id, blockCount: sent.sealed.count) }
    self.sent[section.id] = sent
    return count
  }

  private mutating func revise(_ section: Section, at base: Int, sent: inout Sent) {
    sent.revisionCount = section.revisionCount
    for position in section.blocks.startIndex..<sent.sealed.count {
      let block = section.blocks[position]
      guard block.revision != sent.sealed[position].revision else { continue }
      sent.sealed[position].revision = block.revision
      var patch = OpenPatch(section: section, block: (position, block), options: options)
      let change = patch.update(section, isSealed: true)
      addEntry(index: base + position, id: sent.sealed[position].id, isSealed: true, change: change ?? (0, []))
    }
  }

  /// Returns the block's id.
  private mutating func update(_ section: Section, block: (index: Int, value: Block)?, at index: Int, isSealed: Bool)
    -> Int
  {
    let key = OpenPatch.Key(section: section.id, block: block?.value.id)
    let id = openIDs[key] ?? nextID
    if id == nextID { nextID += 1 }
    openIDs[key] = isSealed ? nil : id
    let earlier = open.removeValue(forKey: index).flatMap { $0.key == key ? $0 : nil }
    var patch = earlier ?? OpenPatch(section: section, block: block, options: options)
    if let change = patch.update(section, isSealed: isSealed) {
      addEntry(index: index, id: id, isSealed: isSealed, change: change)
    }
    if !isSealed { open[index] = patch }
    return id
  }

  private mutating func addEntry(index: Int, id: Int, isSealed: Bool, change: OpenPatch.Change) {
    if !entries.isEmpty { entries.append(",") }
    let keep = change.keep > 0 ? #""keep":\#(change.keep),"# : ""
    entries += #"{"index":\#(index),"id":\#(id),"sealed":\#(isSealed),\#(keep)"html":"#.utf8
    JSONString.appendQuoted(change.html, to: &entries)
    entries.append("}")
  }
}
