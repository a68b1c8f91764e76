import StreamMarkdown

/// Turns the snapshots of one answer into output. Each answer needs a new renderer.
public protocol Renderer: Sendable {
  /// Returns what to write after the output of the earlier calls.
  ///
  /// - Complexity: O(what has changed since the last call, plus the part that is still open).
  mutating func render(_ snapshot: Snapshot) -> String

  /// The blocks that it will not need again, and that the caller may release.
  var written: WrittenBlocks? { get }
}

extension Renderer {
  /// By default a renderer lets no block go.
  public var written: WrittenBlocks? { nil }

  /// Renders one stream as the whole answer. What is still open may wait until the stream is finished.
  public mutating func render(_ stream: MarkdownStream) -> String {
    render(Snapshot(stream))
  }
}

/// The first blocks of a section.
public struct WrittenBlocks: Hashable, Sendable {
  /// The section that they lie in.
  public let sectionID: Snapshot.Section.ID
  /// What to pass to `MarkdownStream.releaseBlocks(before:)`.
  public let blockCount: Int
}
