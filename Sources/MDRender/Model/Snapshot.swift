import StreamMarkdown

/// All that there is to show at one moment. Each snapshot given to a renderer continues the one before.
public struct Snapshot: Sendable {
  /// New sections come after the others.
  public let sections: SharedList<Section>
  /// How many bytes of text have arrived.
  public var receivedCount: Int
  /// How many of those can change no more.
  public let safePrefix: Int
  /// Whether this is the last snapshot.
  public let isFinal: Bool

  /// Finished sections as one answer.
  package init(_ sections: [Section]) {
    self.init(sections: SharedList(open: sections), receivedCount: 0, safePrefix: 0, isFinal: true)
  }

  package init(
    sections: consuming SharedList<Section>, receivedCount: Int, safePrefix: Int, isFinal: Bool
  ) {
    self.sections = sections
    self.receivedCount = receivedCount
    self.safePrefix = safePrefix
    self.isFinal = isFinal
  }

  /// One stream as the whole answer.
  public init(_ stream: MarkdownStream) {
    var sections = SharedList<Section>()
    sections.append(open: Section(answer: stream))
    self.init(
      sections: sections, receivedCount: stream.receivedCount, safePrefix: stream.safePrefix,
      isFinal: stream.isFinished)
  }
}
