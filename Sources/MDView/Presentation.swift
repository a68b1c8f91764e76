import MDBytes
import MDChat
import MDRender
import StreamMarkdown

/// What a native view draws of a reply: flat rows for a lazy stack, and edits for one text storage.
///
/// ```swift
/// var presentation = Presentation()
/// let changes = presentation.update(to: reply)
/// ```
///
/// It takes any later version of what it shows, however many it has skipped, at the cost of what has changed. Keeping
/// its ``rows`` makes no update of the last message dearer. Its text must not have been released.
public struct Presentation: Sendable {
  let sharedOptions: Boxed<Options>
  /// Each has its own rows, so that a change in one moves nothing in the others.
  var messages = Rope<MessageRows>()
  /// What the messages were made from, if that was a conversation.
  var shownEntries = Rope<Conversation.Entry>()
  var hasShownConversation = false
  var highlights = Highlights()

  /// It has no rows yet.
  public init(options: Options = Options()) {
    sharedOptions = Boxed(wrappedValue: options)
  }

  /// Those that it was made with.
  public var options: Options { sharedOptions.wrappedValue }
  /// All the rows, as of the last update.
  public var rows: Rows { Rows(of: messages, highlights: highlights) }

  /// How many blocks, inlines, lines and messages it has passed: a measure of work that does not depend on a clock.
  package var work: Int { messages.reduce(0) { $0 + $1.work } }

  /// Shows a reply, and a row for its failure if it has one. Another reply, such as a retry, replaces all the rows.
  @discardableResult
  public mutating func update(to reply: Reply) -> Changes {
    showOnly(.reply(lineage: reply.lineage), id: reply.id) { $0.update(to: reply) }
  }

  /// Keeps memory flat for a caller that wants only the text edits. The reply must be the one of the last update.
  package mutating func release(_ reply: inout Reply) {
    messages.tip?.release(&reply)
  }

  /// Shows a stream. One with another id replaces all the rows.
  @discardableResult
  public mutating func update(to stream: MarkdownStream, id: String = "") -> Changes {
    showOnly(.stream(id: id), id: id) { $0.update(to: Section(answer: stream)) }
  }

  /// Shows some blocks, such as a card's text.
  @discardableResult
  public mutating func update(to blocks: some Sequence<Block>, id: String = "") -> Changes {
    let section = Section(blocks: Array(blocks))
    return showOnly(nil, id: id) { $0.update(to: section) }
  }

  /// The indices of all the rows in a container, such as a code block or a table, given one of them.
  ///
  /// - Complexity: O(log n).
  public func rowRange(of container: Container, around index: Int) -> Range<Int> {
    let (message, before) = messages.locate { $0.rowCount > index }
    let rows = messages[message].store.rows
    func isInside(_ row: Int) -> Bool { rows[row - before.rowCount].containers.contains(container) }
    let first = (before.rowCount..<index).partitionPoint { !isInside($0) }
    return first..<(index..<before.rowCount + rows.endIndex).partitionPoint(where: isInside)
  }

  /// The indices of the rows of a reply or a prompt.
  ///
  /// - Complexity: O(the number of messages after it).
  public func rowRange(ofMessage id: String) -> Range<Int> {
    let index = messages.lastIndex { $0.id == id } ?? messages.count
    return messages.weight(before: index).rowCount..<messages.weight(before: index + 1).rowCount
  }

  /// Where some rows stand in the text storage, in UTF-16 offsets.
  public func textRange(ofRows range: Range<Int>) -> Range<Int> {
    textOffset(ofRow: range.lowerBound)..<textOffset(ofRow: range.upperBound)
  }

  /// Where the paragraph of a row starts. `index` may be the end.
  func textOffset(ofRow index: Int) -> Int {
    guard !messages.isEmpty else { return 0 }
    let (message, before) = messages.locate { $0.rowCount > index }
    return before.length + messages[message].store.textOffset(ofRow: index - before.rowCount)
  }

  /// The rows whose paragraphs overlap a range of the storage.
  func rowRange(overlapping range: Range<Int>) -> Range<Int> {
    guard !range.isEmpty, !messages.isEmpty else { return 0..<0 }
    func row(at offset: Int) -> Int {
      let (message, before) = messages.locate { $0.length > offset }
      return before.rowCount + messages[message].store.row(at: offset - before.length)
    }
    return row(at: range.lowerBound)..<min(row(at: range.upperBound - 1) + 1, rows.count)
  }

  /// - Parameter key: Nil for what is no later version of anything.
  @inline(__always) private mutating func showOnly(
    _ key: MessageRows.Key?, id: String, _ update: (inout MessageRows) -> Void
  ) -> Changes {
    let changes = highlights.isEmpty ? messages.tip?.updateAlone(key: key, update) : nil
    return changes ?? replaceAll(with: key, id: id, update)
  }

  @inline(never) private mutating func replaceAll(
    with key: MessageRows.Key?, id: String, _ update: (inout MessageRows) -> Void
  ) -> Changes {
    var changes = Changes()
    shownEntries = Rope()
    while messages.count > 1 || messages.tip.map({ $0.id != id }) == true { removeMessage(at: 0, noting: &changes) }
    if messages.isEmpty { messages.insert(MessageRows(key: key, id: id, isAlone: true, options: sharedOptions), at: 0) }
    updateMessage(at: 0, key: key, isAlone: true, noting: &changes, update)
    return changes
  }

  /// Has a message take a version, which it compares with its rows if that is no later one of what it has shown.
  mutating func updateMessage(
    at index: Int, key: MessageRows.Key?, isAlone: Bool = false, isHistory: Bool = false, noting changes: inout Changes,
    _ update: (inout MessageRows) -> Void
  ) {
    let own = messages.change(at: index) { message in
      message.store.startUpdate()
      let isLater = key != nil && message.key == key && message.isAlone == isAlone
      if isLater { update(&message) } else { message.renew(key: key, isAlone: isAlone, update) }
      return message.store.takeChanges()
    }
    changes.add(own, after: messages.weight(before: index), isHistory: isHistory, highlights: highlights)
  }

  mutating func removeMessage(at index: Int, noting changes: inout Changes) {
    var store = messages.remove(at: index).store
    store.startUpdate()
    store.replace(store.rows.indices, with: [])
    changes.add(store.takeChanges(), after: messages.weight(before: index), isHistory: false, highlights: highlights)
  }
}
