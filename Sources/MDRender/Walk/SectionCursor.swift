import StreamMarkdown

/// A place in a growing list of sections, for output that only appends.
struct SectionCursor<Writer: BlockWriter>: Sendable {
  var driver: FrameDriver<Writer>
  /// The first section that is neither written nor put off.
  private(set) var index = 0
  /// The panels that were still open when their turn came.
  private(set) var putOff: [Int] = []
  private(set) var written: WrittenBlocks?
  private let policy: SealingPolicy

  init(writer: Writer, policy: SealingPolicy) {
    driver = FrameDriver(writer: writer)
    self.policy = policy
  }

  /// Whether it stands at an open panel that has something behind it.
  func isHeldByPanel(in sections: SharedList<Section>) -> Bool {
    index + 1 < sections.count && sections[index].role == .panel && !sections[index].isComplete
  }

  /// Whether ``advance(in:passingPanels:)`` would do nothing.
  @inline(__always) func hasWrittenSealed(in sections: SharedList<Section>) -> Bool {
    putOff.isEmpty && index < sections.endIndex && sections.with(index) { driver.hasWrittenSealed(of: $0) }
  }

  /// Writes what has been sealed.
  ///
  /// - Parameter passingPanels: Whether an open panel is put off until it is complete, so that it holds nothing back.
  mutating func advance(in sections: SharedList<Section>, passingPanels: Bool) {
    written = nil
    while true {
      if !putOff.isEmpty, driver.blockCount == nil, let position = putOff.firstIndex(where: { sections[$0].isComplete })
      {
        _ = driver.writeSealed(of: sections[putOff.remove(at: position)], policy: policy)
        continue
      }
      guard index < sections.count else { return }
      let section = sections[index]
      if passingPanels, isHeldByPanel(in: sections) {
        putOff.append(index)
      } else if !driver.writeSealed(of: section, policy: policy) {
        written = driver.blockCount.map { WrittenBlocks(sectionID: section.id, blockCount: $0) }
        return
      }
      index += 1
    }
  }
}
