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

    /// How a tool call stands.
    package enum Step: String, Sendable {
      case running, done, failed
      /// It is left to the host.
      case pending
      /// It is a plan with items still to do.
      case open
    }

    /// Trusted HTML that stands in for the blocks on a page.
    package typealias Markup = @Sendable (HTMLOptions) -> String

    /// What a page's own renderer is told of a section, as the attribute `data-NAME`. Nil is left out.
    package struct Fact {
      let name: StaticString
      let value: String?

      package init(_ name: StaticString, _ value: String?) {
        self.name = name
        self.value = value
      }
    }

    /// What all the versions of a section share.
    package final class Header: Sendable {
      static let wholeAnswer = Header(id: 0, role: .answer, label: nil)

      package let id: Int
      let role: Role
      let label: String?
      let html: Markup?
      let call: CallLayout?
      let facts: (@Sendable () -> [Fact])?

      package init(
        id: Int, role: Role, label: String? = nil, html: Markup? = nil, call: CallLayout? = nil,
        facts: (@Sendable () -> [Fact])? = nil
      ) {
        self.id = id
        self.role = role
        self.label = label
        self.html = html
        self.call = call
        self.facts = facts
      }
    }

    // A section of a stream is made for each frame. It only refers to what the stream has, and so allocates nothing.
    private let header: Header
    private let version: Boxed<StreamVersion>
    private let sourceText: Boxed<ChunkedText>?
    /// False for blocks that a host has made.
    let isStreamed: Bool

    /// Whether the section will change no more.
    public package(set) var isComplete: Bool

    /// Set for the note about a tool call.
    package var step: Step?
    /// Whether it is the work of a subagent.
    package var isDelegated = false

    /// The stream as it stands.
    package init(_ stream: MarkdownStream, id: Int = 0, role: Role = .answer, label: String? = nil) {
      self.init(stream.current, header: Header(id: id, role: role, label: label), source: nil)
    }

    package init(
      _ version: consuming Boxed<StreamVersion>, header: consuming Header, source: consuming Boxed<ChunkedText>?
    ) {
      isComplete = version.wrappedValue.isFinished
      isStreamed = true
      self.header = header
      self.version = version
      sourceText = source
    }

    /// A stream as the whole answer.
    package init(answer stream: MarkdownStream) {
      self.init(stream.current, header: .wholeAnswer, source: nil)
    }

    /// Blocks that come from no stream.
    package init(blocks: [Block], id: Int = 0, role: Role = .answer, label: String? = nil, isComplete: Bool = true) {
      self.init(blocks: blocks, header: Header(id: id, role: role, label: label), isComplete: isComplete)
    }

    package init(blocks: [Block], header: Header, isComplete: Bool = true) {
      self.header = header
      version = Boxed(wrappedValue: StreamVersion(blocks: SharedList(joining: blocks)))
      sourceText = nil
      isStreamed = false
      self.isComplete = isComplete
    }

    /// Unique among the sections of a snapshot.
    public var id: Int { header.id }
    /// How it is set apart.
    public var role: Role { header.role }
    /// Shown above the blocks.
    public var label: String? { header.label }
    /// What it shows.
    public var blocks: SharedList<Block> { version.blocks }
    /// The same blocks, but for the end of the open leaf's text. They cost nothing.
    package var outline: SharedList<Block> { @inline(__always) _read { yield version.wrappedValue.outline } }
    var growthCount: Int { version.growthCount }

    @inline(__always) package func withGrowth<Result>(_ body: (Growth) -> Result) -> Result { version.withGrowth(body) }

    /// The markdown as it came.
    var source: ChunkedText? { sourceText?.wrappedValue }
    var html: Markup? { header.html }
    var call: CallLayout? { header.call }
    var facts: [Fact] { header.facts?() ?? [] }
    var revisions: Revisions { version.wrappedValue.revisions }
    var safePrefix: Int { version.wrappedValue.safePrefix }
    var mayRevise: Bool { version.wrappedValue.mayRevise }
    package var cutOffset: Int? { version.wrappedValue.cutOffset }
    package var lateDefinitions: LateDefinitions { version.wrappedValue.late.wrappedValue }
    package var revisionCount: Int { version.wrappedValue.late.wrappedValue.revisionCount }

    /// Whether what is sealed in it stays, so that it can be written before it is complete.
    var onlyGrows: Bool { role == .answer || role == .aside }
    /// Whether it is the answer, or a part of that.
    package var isAnswer: Bool { role == .answer && !isDelegated }
    /// Two of these have no gap between them.
    package var isStepLine: Bool { step != nil && header.call?.isCompact != false }
    var isEmpty: Bool { outline.endIndex == 0 }

    /// Whether both are copies of one version.
    func isSame(as other: Section) -> Bool { version.isSame(as: other.version) && isComplete == other.isComplete }
  }
}
