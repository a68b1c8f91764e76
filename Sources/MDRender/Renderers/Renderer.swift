import StreamMarkdown

/// Turns the snapshots of one answer into output.
public protocol Renderer: Sendable {
  /// Returns what to write after the output of the earlier calls.
  ///
  /// - Complexity: O(what has changed since the last call, plus the part that is still open).
  mutating func render(_ snapshot: Snapshot) -> String

  /// The blocks that it will not need again, and that the caller may release.
  var written: WrittenPart? { get }
}

extension Renderer {
  /// Renders one stream as the whole answer.
  public mutating func render(_ stream: MarkdownStream) -> String {
    render(Snapshot(stream))
  }
}

/// The first blocks of a section.
public struct WrittenPart: Hashable, Sendable {
  public let sectionID: Snapshot.Section.ID
  public let blockCount: Int
}
