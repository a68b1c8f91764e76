import StreamMarkdown

/// Keeps the link definitions that came after their use had been printed, so that their addresses are not lost.
struct MissedDefinitions: Sendable {
  private(set) var lines: [String] = []
  /// The section that is being printed, how far it was, and how many of its definitions have been looked at.
  private var progress: (id: Section.ID, offset: Int, count: Int)?

  /// Call this before a new version of the section is printed.
  mutating func note(_ section: Section) {
    let hidden = section.lateDefinitions.hidden
    let count = hidden.endIndex
    if let progress, progress.id == section.id, count > progress.count {
      lines += hidden[progress.count...].filter { $0.firstUse <= progress.offset }.map { $0.text }
    }
    progress = (section.id, section.safePrefix, count)
  }
}
