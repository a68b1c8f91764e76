import MDBytes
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

/// A renderer that writes into its caller's bytes, so that a frame needs no string. All the built-in ones do.
package protocol ByteRenderer: Renderer {
  /// Adds valid UTF-8 to the end of `output`.
  mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer)

  /// Draws a frame with no snapshot. Returns false, writing nothing, if it needs one after all.
  mutating func take(_ frame: GrowthFrame, into output: inout ByteBuffer) -> Bool

  /// Renders, and returns ``Renderer/written``. A generic caller would copy the whole renderer to read that.
  mutating func draw(_ snapshot: Snapshot, into output: inout ByteBuffer) -> WrittenBlocks?
}

extension ByteRenderer {
  package mutating func draw(_ snapshot: Snapshot, into output: inout ByteBuffer) -> WrittenBlocks? {
    render(snapshot, into: &output)
    return written
  }

  package mutating func take(_ frame: GrowthFrame, into output: inout ByteBuffer) -> Bool { false }

  mutating func text(of snapshot: Snapshot) -> String {
    var output = ByteBuffer()
    render(snapshot, into: &output)
    return output.takeString()
  }
}

/// The first blocks of a section.
public struct WrittenBlocks: Hashable, Sendable {
  /// The section that they lie in.
  public let sectionID: Snapshot.Section.ID
  /// What to pass to `MarkdownStream.releaseBlocks(before:)`.
  public let blockCount: Int
  /// Whether it still wants to hear of the definitions that revise them.
  package let keepsRevising: Bool

  package init(sectionID: Snapshot.Section.ID, blockCount: Int, keepsRevising: Bool = false) {
    self.sectionID = sectionID
    self.blockCount = blockCount
    self.keepsRevising = keepsRevising
  }
}
