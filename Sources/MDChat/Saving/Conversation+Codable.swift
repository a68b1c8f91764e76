extension Conversation: Codable {
  private struct Saved: Codable {
    var version = SavedFormat.version
    let messages: [SavedMessage]
    /// For each message that has versions, the ids of them all.
    let versions: [[String]]?
    /// Each version that is not on show, and then the messages that followed it.
    let branches: [[SavedMessage]]?
  }

  /// - Throws: A ``RestoreError``.
  public init(from decoder: any Decoder) throws {
    let saved = try SavedFormat.read(Saved.self, from: decoder)
    self.init()
    let shown = try saved.messages.map { try $0.restored() }
    let hidden = try (saved.branches ?? []).map { try $0.map { try $0.restored() } }
    let ids = ([shown] + hidden).joined().map(\.message.id)
    guard Set(ids).count == ids.count else { throw RestoreError.damaged("two messages have the same id") }
    messages.replace(0..<0, with: shown)
    for versions in saved.versions ?? [] {
      for id in versions { versionIDs[id] = versions }
    }
    for branch in hidden {
      guard let id = branch.first?.message.id, versionIDs[id] != nil else {
        throw RestoreError.damaged("a branch is the version of no message")
      }
      branches[id] = branch
    }
  }

  /// Writes the current version of the saved format.
  public func encode(to encoder: any Encoder) throws {
    let whole = withBacklog
    let versions = versionIDs.filter { $0.key == $0.value.first }.sorted { $0.key < $1.key }.map(\.value)
    let hidden = whole.branches.sorted { $0.key < $1.key }.map { $0.value.map(SavedMessage.init) }
    let messages = whole.messages.entries.map(SavedMessage.init)
    try Saved(messages: messages, versions: versions, branches: hidden).encode(to: encoder)
  }
}
