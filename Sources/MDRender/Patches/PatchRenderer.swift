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
public struct PatchRenderer: Renderer, ByteRenderer {
  /// How many bytes may be sent again for each that arrives.
  private static let creditPerByte = 4

  /// The blocks that it has sent as sealed.
  private var sent: WrittenBlocks?
  private var output: SectionPatches.Output
  /// The sections that are not wholly sealed. The others cost nothing, wherever they stand.
  private var active: [SectionPatches] = []
  private var sectionCount = 0
  private var entryCount = 0
  private var receivedCount = 0

  /// A renderer for one answer.
  public init(options: HTMLOptions = HTMLOptions()) {
    output = SectionPatches.Output(options: Boxed(wrappedValue: options))
  }

  /// For the next answer on the same page, whose entries follow those of `earlier`.
  package init(following earlier: PatchRenderer) {
    output = earlier.output
    entryCount = earlier.entryCount
  }

  /// The blocks that it will not need again. There are none while a definition may revise them.
  public var written: WrittenBlocks? { sent?.keepsRevising == true ? nil : sent }
  package var work: Int { output.work }

  /// Returns one line of JSON.
  public mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func take(_ frame: GrowthFrame, into line: inout ByteBuffer) -> Bool {
    guard active.count == 1, active[0].take(frame, output: &output) else { return false }
    earnCredit(receivedCount: frame.receivedCount)
    writeLine(safePrefix: frame.safePrefix, isFinal: false, into: &line)
    return true
  }

  package mutating func render(_ snapshot: Snapshot, into line: inout ByteBuffer) {
    earnCredit(receivedCount: snapshot.receivedCount)
    update(snapshot.sections)
    writeLine(safePrefix: snapshot.safePrefix, isFinal: snapshot.isFinal, into: &line)
  }

  package mutating func draw(_ snapshot: Snapshot, into line: inout ByteBuffer) -> WrittenBlocks? {
    render(snapshot, into: &line)
    return sent
  }

  private mutating func earnCredit(receivedCount: Int) {
    output.credit += (receivedCount - self.receivedCount) * Self.creditPerByte
    self.receivedCount = receivedCount
  }

  private mutating func writeLine(safePrefix: Int, isFinal: Bool, into line: inout ByteBuffer) {
    line.appendFields { fields in
      fields.add(#"{"received":"#, number: receivedCount)
      fields.add(#","safe":"#, number: safePrefix)
      if isFinal { fields.add(#","final":true"#) } else { fields.add(#","final":false"#) }
      fields.add(#","count":"#, number: entryCount)
      fields.add(#","blocks":["#)
    }
    line.append(output.entries)
    output.entries.removeAll()
    line.append(text: "]}\n")
  }

  private mutating func update(_ sections: SharedList<Section>) {
    for index in sectionCount..<max(sectionCount, sections.endIndex) {
      active.append(SectionPatches(index: index, base: entryCount))
    }
    sectionCount = sections.endIndex
    var isPlaceFixed = true
    var shift = 0
    var keptCount = 0
    for position in active.indices {
      let section = sections[active[position].index]
      let oldCount = active[position].count
      active[position].move(by: shift)
      active[position].update(to: section, isPlaceFixed: isPlaceFixed, output: &output)
      shift += active[position].count - oldCount
      if !section.isOneEntry {
        let blockCount = active[position].sealedIDs.count
        sent = WrittenBlocks(sectionID: section.id, blockCount: blockCount, keepsRevising: section.mayRevise)
      }
      guard !isPlaceFixed || !section.isComplete else { continue }
      if section.onlyGrows { isPlaceFixed = false }
      if keptCount < position { active.swapAt(keptCount, position) }
      keptCount += 1
    }
    while active.count > keptCount { active.removeLast() }
    entryCount += shift
  }
}
