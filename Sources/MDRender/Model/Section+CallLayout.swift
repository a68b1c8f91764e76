extension Snapshot.Section {
  /// What a layout has to know of the blocks that stand for a tool call.
  package struct CallLayout: Sendable {
    /// What a subject is, and so which end of it stays where a row is too narrow.
    package enum Subject: Sendable {
      case path, phrase
    }

    /// By the text of its code span.
    package var subjects: [String: Subject] = [:]
    /// Whether its blocks, and the next call, follow one another with no gap.
    package var isCompact = true

    package init() {}
  }
}
