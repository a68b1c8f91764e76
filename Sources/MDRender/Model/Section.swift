import MDBytes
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

    /// What a renderer needs to know of the stream that the blocks are from.
    struct Progress {
      let revisions: Revisions
      let safePrefix: Int
      let mayRevise: Bool
      let cutOffset: Int?
      let late: Boxed<LateDefinitions>
    }

    /// How a call of an agent stands.
    package enum Step: String, Sendable {
      case running, done, failed
    }

    /// Trusted HTML that stands in for the blocks on a page.
    package typealias Markup = @Sendable (HTMLOptions) -> String

    /// Keeps a section to one reference, since each frame passes it on many times.
    private final class Storage: Sendable {
      let id: Int
      let role: Role
      let label: String?
      let blocks: SharedList<Block>
      let progress: Progress?
      let source: ChunkedText?
      let html: Markup?

      init(_ stream: borrowing MarkdownStream, id: Int, role: Role, label: String?, source: consuming ChunkedText?) {
        self.id = id
        self.role = role
        self.label = label
        self.source = source
        blocks = stream.blocks
        progress = Progress(
          revisions: stream.revisions, safePrefix: stream.safePrefix, mayRevise: stream.mayRevise,
          cutOffset: stream.cutOffset, late: stream.lateDefinitions)
        html = nil
      }

      init(_ blocks: [Block], id: Int, role: Role, label: String?, html: Markup?) {
        self.id = id
        self.role = role
        self.label = label
        self.html = html
        self.blocks = SharedList(joining: blocks)
        progress = nil
        source = nil
      }
    }

    private let storage: Storage
    /// Whether the section will change no more.
    public package(set) var isComplete: Bool

    /// Set for the note about an agent's call.
    package var step: Step?
    /// Whether it is the work of a subagent.
    package var isDelegated = false

    /// The stream as it stands.
    public init(_ stream: MarkdownStream, id: Int = 0, role: Role = .answer, label: String? = nil) {
      self.init(stream, id: id, role: role, label: label, source: nil)
    }

    @inline(__always) package init(
      _ stream: borrowing MarkdownStream, id: Int, role: Role, label: String?, source: consuming ChunkedText?
    ) {
      storage = Storage(stream, id: id, role: role, label: label, source: source)
      isComplete = stream.isFinished
    }

    /// A complete section of blocks that a host has made or picked.
    public init(blocks: [Block], id: Int = 0, role: Role = .answer, label: String? = nil) {
      self.init(blocks: blocks, id: id, role: role, label: label, isComplete: true)
    }

    package init(blocks: [Block], id: Int, role: Role, label: String? = nil, isComplete: Bool, html: Markup? = nil) {
      storage = Storage(blocks, id: id, role: role, label: label, html: html)
      self.isComplete = isComplete
    }

    /// Unique among the sections of a snapshot.
    public var id: Int { storage.id }
    /// How it is set apart.
    public var role: Role { storage.role }
    /// Shown above the blocks.
    public var label: String? { storage.label }
    /// What it shows.
    public var blocks: SharedList<Block> { _read { yield storage.blocks } }

    /// The markdown as it came.
    var source: ChunkedText? { storage.source }
    var html: Markup? { storage.html }
    var revisions: Revisions? { storage.progress?.revisions }
    var safePrefix: Int { storage.progress?.safePrefix ?? 0 }
    var mayRevise: Bool { storage.progress?.mayRevise ?? false }
    package var cutOffset: Int? { storage.progress?.cutOffset }
    package var lateDefinitions: LateDefinitions? { storage.progress?.late.wrappedValue }
    var hiddenDefinitionCount: Int { storage.progress?.late.wrappedValue.hidden.endIndex ?? 0 }
    package var revisionCount: Int { storage.progress?.late.wrappedValue.revisedLeaves.endIndex ?? 0 }

    /// Whether what is sealed in it stays, so that it can be written before it is complete.
    var onlyGrows: Bool { role == .answer || role == .aside }
    /// Whether it is the answer, or a part of that.
    @_spi(Command) public var isAnswer: Bool { role == .answer && !isDelegated }
    /// Two of these have no gap between them.
    var isStepLine: Bool { step != nil && blocks.endIndex == 1 }
    var isEmpty: Bool { blocks.endIndex == 0 }

    /// Whether both are copies of one version.
    func isSame(as other: Section) -> Bool { storage === other.storage && isComplete == other.isComplete }
  }
}
