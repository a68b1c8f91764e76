import StreamMarkdown

/// A stretch of blocks with one voice: an answer's text, its reasoning, a notice, a card.
public struct Section: Identifiable, Sendable {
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
  public var isComplete: Bool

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

/// All that there is to show at one moment. Each snapshot given to a renderer continues the one before.
public struct Snapshot: Sendable {
  /// New sections come after the complete ones.
  public let sections: SharedList<Section>
  /// How many bytes of text have arrived.
  public var received: Int
  /// How many of those can change no more.
  public var safePrefix: Int
  /// Whether this is the last snapshot.
  public var isFinal: Bool

  public init(sections: [Section], received: Int = 0, safePrefix: Int = 0, isFinal: Bool) {
    self.init(sections: SharedList(open: sections), received: received, safePrefix: safePrefix, isFinal: isFinal)
  }

  /// The sealed sections must be complete, so that a renderer can pass over them.
  package init(sections: SharedList<Section>, received: Int, safePrefix: Int, isFinal: Bool) {
    self.sections = sections
    self.received = received
    self.safePrefix = safePrefix
    self.isFinal = isFinal
  }

  /// One stream as the whole answer.
  public init(_ stream: MarkdownStream) {
    self.init(
      sections: [Section(stream)], received: stream.received, safePrefix: stream.safePrefix, isFinal: stream.isFinished)
  }
}
