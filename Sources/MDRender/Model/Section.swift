import StreamMarkdown

/// It is nested so that the public name does not clash with SwiftUI's.
package typealias Section = Snapshot.Section

extension Snapshot {
  /// A stretch of blocks with one voice: an answer's text, its reasoning, a notice, a card.
  public struct Section: Identifiable, Sendable {
    /// How a renderer sets a section apart.
    @nonexhaustive
    public enum Role: Hashable, Sendable {
      case answer
      /// Dim and set apart, like reasoning.
      case aside
      /// A quiet line.
      case note
      /// A box that may be replaced whole until it is complete, like a card.
      case panel
    }

    public let id: Int
    public let role: Role
    /// Shown above the blocks.
    public let label: String?
    public let blocks: SharedList<Block>
    /// Whether the section will change no more.
    public package(set) var isComplete: Bool

    /// The markdown, in the pieces in which it came.
    package var source = SharedList<String>()
    /// Trusted HTML that stands in for the blocks on a page.
    package var html: (@Sendable (HTMLOptions) -> String)?
    let revisionCount: Int
    let mayRevise: Bool

    /// The stream as it stands.
    public init(_ stream: MarkdownStream, id: Int = 0, role: Role = .answer, label: String? = nil) {
      self.id = id
      self.role = role
      self.label = label
      blocks = stream.blocks
      isComplete = stream.isFinished
      revisionCount = stream.revisionCount
      mayRevise = stream.mayRevise
    }

    package init(blocks: [Block], id: Int = 0, role: Role = .answer, label: String? = nil, isComplete: Bool = true) {
      self.id = id
      self.role = role
      self.label = label
      self.blocks = SharedList(joining: blocks)
      self.isComplete = isComplete
      revisionCount = 0
      mayRevise = false
    }

    /// Whether what is sealed in it stays, so that it can be written before it is complete.
    var onlyGrows: Bool { role == .answer || role == .aside }
    var isEmpty: Bool { blocks.endIndex == 0 }
  }

}
