import MDBytes
import StreamMarkdown

/// Writes the tree of each top-level block, one node a line, once nothing can change it.
package struct TreeRenderer: ByteRenderer {
  package private(set) var written: WrittenBlocks?
  private var sectionIndex = 0
  /// Nil until that section has been started.
  private var blockIndex: Int?
  /// Whether that block has a `[label]`, for which a definition may come until the section ends.
  private var isWaiting = false

  package init() {}

  package mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    for section in snapshot.sections[sectionIndex...] {
      guard section.isComplete || (section.onlyGrows && !isWaiting) else { return }
      write(section, to: &output)
      guard section.isComplete else { return }
      sectionIndex += 1
      blockIndex = nil
    }
  }

  private mutating func write(_ section: Section, to output: inout ByteBuffer) {
    let isEmptied = section.role == .note && section.isEmpty
    if blockIndex == nil, !isEmptied, sectionIndex > 0 || section.role != .answer {
      output.append("# \(section.role.name)\(section.label.map { " " + $0.withVisibleControls } ?? "")\n")
    }
    let sealed = section.outline[(blockIndex ?? 0)..<section.outline.sealedEndIndex]
    let settled = sealed.prefix { section.isComplete || !$0.awaitsDefinition }
    for block in settled { output.append(block.debugDescription) }
    isWaiting = settled.endIndex < sealed.endIndex
    blockIndex = settled.endIndex
    written = WrittenBlocks(sectionID: section.id, blockCount: settled.endIndex)
  }
}

extension Section.Role {
  fileprivate var name: String {
    switch self {
    case .answer: "answer"
    case .aside: "aside"
    case .note: "note"
    case .panel: "panel"
    }
  }
}
