/// A message that is asked or written again keeps its earlier versions, each with the turns that followed it.
extension Conversation {
  /// Which of its versions a message is.
  public struct Version: Hashable, Sendable {
    /// It counts from 0.
    public let index: Int
    /// How many there are.
    public let count: Int
  }

  /// All the versions of a message, oldest first, given the id of any of them.
  public func versions(of id: Message.ID) -> [Message] {
    (versionIDs[id] ?? [id]).compactMap { branches[$0]?.first?.message ?? anyMessage($0) }
  }

  /// Nil for a message that has no other.
  public func version(of id: Message.ID) -> Version? {
    guard let ids = versionIDs[id], let index = ids.firstIndex(of: id) else { return nil }
    return Version(index: index, count: ids.count)
  }

  /// Shows another of a message's ``versions(of:)``, with the turns that followed that one.
  public mutating func select(version: Int, of id: Message.ID) {
    guard let ids = versionIDs[id], ids.indices.contains(version), let start = indexOfVersion(of: id) else { return }
    guard var branch = branches.removeValue(forKey: ids[version]) else { return }
    for index in branch.indices { branch[index].origin = .history }
    keepingSpeaker { $0.show(branch, from: start) }
  }

  /// Whether ``select(version:of:)`` would show something else.
  func canSelect(version: Int, of id: Message.ID) -> Bool {
    guard let ids = versionIDs[id], ids.indices.contains(version) else { return false }
    return branches[ids[version]] != nil && indexOfVersion(of: id) != nil
  }

  /// Makes a change of versions under the messages after this one, which stay at the end.
  mutating func carryingMessages(after id: Message.ID?, _ change: (inout Conversation) -> Void) {
    let start = id.flatMap(messages.index).map { $0 + 1 } ?? messages.count
    let carried = messages.replace(start..<messages.count, with: [])
    change(&self)
    messages.replace(messages.count..<messages.count, with: carried)
  }

  /// Where the version stands that is on show.
  func indexOfVersion(of id: Message.ID) -> Int? {
    let shown = versionIDs[id]?.first { branches[$0] == nil }
    return messages.index(of: shown ?? id)
  }

  /// Puts a new version in the place of a message and of all after it.
  mutating func fork(at index: Int, to entry: Entry) {
    let old = messages[index].id
    let ids = (versionIDs[old] ?? [old]) + [entry.message.id]
    for id in ids { versionIDs[id] = ids }
    show([entry], from: index)
  }

  /// For a message that has been removed.
  mutating func forgetVersions(of id: Message.ID) {
    for version in versionIDs[id] ?? [] {
      versionIDs[version] = nil
      for entry in branches.removeValue(forKey: version)?.dropFirst() ?? [] { forgetVersions(of: entry.message.id) }
    }
  }

  private mutating func show(_ branch: [Entry], from start: Int) {
    var old = messages.replace(start..<messages.count, with: branch)
    old[0].attempt = nil
    branches[old[0].message.id] = old
  }

  /// It may lie within a version of an earlier message.
  private func anyMessage(_ id: Message.ID) -> Message? {
    message(id) ?? branches.values.joined().first { $0.message.id == id }?.message
  }
}
