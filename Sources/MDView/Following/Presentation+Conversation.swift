import MDBytes
import MDChat

/// Follows a conversation. Its list of messages says where it may have changed, and there they are matched by id.
extension Presentation {
  /// Shows all the messages, with a ``Row/Content/status(_:failure:)`` row at the end of each reply.
  ///
  /// - Complexity: O(what has changed × the logarithm of the number of messages).
  @discardableResult
  public mutating func update(to conversation: Conversation) -> Changes {
    var changes = Changes()
    let entries = conversation.messages.entries
    let isFirst = !hasShownConversation
    for stretch in entries.stretches(differingFrom: shownEntries, oldCount: messages.count) {
      let kept = removeAll(in: stretch, butThoseOf: entries, noting: &changes)
      // What is added after all that was there before is news, unless nothing was.
      let newsStart = messages.isEmpty || stretch.new.upperBound < entries.count ? .max : kept.max() ?? 0
      for index in stretch.new {
        let entry = entries[index]
        let isNew = !kept.contains(index)
        if isNew {
          messages.insert(MessageRows(key: entry.key, id: entry.message.id, options: sharedOptions), at: index)
        }
        let isHistory = isNew && entry.isHistory(isFirst: isFirst, seemsNew: index >= newsStart)
        updateMessage(at: index, key: entry.key, isHistory: isHistory, noting: &changes) {
          $0.update(to: entry, version: conversation.version(of: entry.message.id))
        }
      }
    }
    shownEntries = entries.withoutTip
    hasShownConversation = true
    return changes
  }

  /// Removes the messages of a stretch that have gone or moved. Returns the new indices of the others.
  private mutating func removeAll(
    in stretch: Rope<Conversation.Entry>.Stretch, butThoseOf entries: Rope<Conversation.Entry>,
    noting changes: inout Changes
  ) -> Set<Int> {
    let places = Dictionary(stretch.new.map { (entries[$0].message.id, $0) }) { first, _ in first }
    var kept: Set<Int> = []
    var last = -1
    for _ in stretch.old {
      // The stretches before this one are as they should be.
      let index = stretch.new.lowerBound + kept.count
      guard let place = places[messages[index].id], place > last else {
        removeMessage(at: index, noting: &changes)
        continue
      }
      kept.insert(place)
      last = place
    }
    return kept
  }
}

extension Conversation.Entry {
  fileprivate var key: MessageRows.Key {
    if case .reply(let reply) = message { .reply(lineage: reply.lineage) } else { .prompt }
  }

  /// Whether the reader could have seen it before, so that it is neither faded in nor announced.
  fileprivate func isHistory(isFirst: Bool, seemsNew: Bool) -> Bool {
    if case .reply(let reply) = message, !reply.isFinal, origin != .history { return false }
    return isFirst || origin == .history || (origin == .unknown && !seemsNew)
  }
}
