import StreamMarkdown

/// A place in a growing list of sections.
struct SectionCursor: Sendable {
  /// The first section that is neither written nor put off.
  private var index = 0
  private var blocks: BlockCursor?
  /// The panels that were still open when their turn came.
  private(set) var putOff: [Int] = []

  /// The section being written, and how many of its blocks are done.
  func progress(in sections: SharedList<Section>) -> WrittenBlocks? {
    blocks.map { WrittenBlocks(sectionID: sections[index].id, blockCount: $0.index) }
  }

  /// Whether it stands at an open panel that has something behind it.
  func isHeldByPanel(in sections: SharedList<Section>) -> Bool {
    index + 1 < sections.count && sections[index].role == .panel && !sections[index].isComplete
  }

  /// - Parameter passingPanels: Whether an open panel is put off until it is complete, so that it holds nothing back.
  mutating func advance(
    in sections: SharedList<Section>, reach: Reach, passingPanels: Bool, writer: inout some BlockWriter
  ) {
    while true {
      if blocks == nil, let position = putOff.firstIndex(where: { sections[$0].isComplete }) {
        Self.write(sections[putOff.remove(at: position)], with: &writer)
        continue
      }
      guard index < sections.count else { return }
      if passingPanels, isHeldByPanel(in: sections) {
        putOff.append(index)
      } else if !advance(in: sections[index], reach: reach, writer: &writer) {
        return
      }
      index += 1
    }
  }

  static func write(_ section: Section, with writer: inout some BlockWriter) {
    var cursor = SectionCursor()
    _ = cursor.advance(in: section, reach: .preview, writer: &writer)
  }

  /// Returns whether the section is done.
  private mutating func advance(in section: Section, reach: Reach, writer: inout some BlockWriter) -> Bool {
    let isWhole = section.isComplete || reach == .preview
    if blocks == nil {
      if isWhole, section.isEmpty { return true }
      let hasSealedText = section.blocks.sealedEndIndex > 0 || section.blocks.first?.hasSealedContent == true
      guard isWhole || (section.onlyGrows && hasSealedText) else { return false }
      writer.open(section)
      blocks = BlockCursor(at: section.blocks.startIndex)
    }
    guard blocks?.advance(in: section, reach: reach, writer: &writer) == true, isWhole else { return false }
    writer.close(section)
    blocks = nil
    return true
  }
}
