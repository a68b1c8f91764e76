import MDBytes
import StreamMarkdown

/// Writes each section's tree, one node a line, once the section is complete.
public struct TreeRenderer: Renderer, ByteRenderer {
  private var sectionIndex = 0

  /// A renderer for one answer.
  public init() {}

  /// Returns what to write after the output of the earlier calls.
  public mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    for section in snapshot.sections[sectionIndex...].prefix(while: { $0.isComplete }) {
      if sectionIndex > 0 || section.role != .answer {
        output.append("# \(section.role.name)\(section.label.map { " " + $0.withVisibleControls } ?? "")\n")
      }
      for block in section.blocks { output.append(block.debugDescription) }
      sectionIndex += 1
    }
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
