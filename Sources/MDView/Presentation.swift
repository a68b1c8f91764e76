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
/// its ``rows`` makes no update dearer. Its text must not have been released.
public struct Presentation: Sendable {
  let sharedOptions: Boxed<Options>
  private(set) var store = RowStore()
  private var messages: [MessageRows] = []

  /// It has no rows yet.
  public init(options: Options = Options()) {
    sharedOptions = Boxed(wrappedValue: options)
  }

  /// Those that it was made with.
  public var options: Options { sharedOptions.wrappedValue }
  /// All the rows, as of the last update.
  public var rows: SharedList<Row> { store.rows }

  /// How many blocks, inlines and lines it has passed: a measure of work that does not depend on a clock.
  package var work: Int { messages.reduce(0) { $0 + $1.work } }

  /// Shows a reply. Another reply, such as a retry, replaces all the rows.
  @discardableResult
  public mutating func update(to reply: Reply) -> Changes {
    store.startUpdate()
    showOnly(.reply(lineage: reply.lineage), id: reply.id)
    messages[0].update(to: reply, showsStatus: false, in: &store, at: 0)
    return store.finishUpdate()
  }

  /// Keeps memory flat for a caller that wants only the text edits. The reply must be the one of the last update.
  package mutating func release(_ reply: inout Reply) {
    messages[0].release(&reply, in: &store)
  }

  /// Shows a stream. One with another id replaces all the rows.
  @discardableResult
  public mutating func update(to stream: MarkdownStream, id: String = "") -> Changes {
    store.startUpdate()
    showOnly(.stream(id: id), id: id)
    messages[0].update(to: Section(answer: stream), in: &store, at: 0)
    return store.finishUpdate()
  }

  /// Replaces all the rows with those of some blocks, such as a card's text.
  @discardableResult
  public mutating func update(to blocks: some Sequence<Block>, id: String = "") -> Changes {
    store.startUpdate()
    removeMessages(from: 0)
    showOnly(.blocks, id: id)
    messages[0].update(to: Section(blocks: Array(blocks)), in: &store, at: 0)
    return store.finishUpdate()
  }

  /// Shows all the messages, with a ``Row/Content/status(_:failure:)`` row at the end of each reply.
  ///
  /// - Complexity: O(what has changed), plus a glance at each message.
  @discardableResult
  public mutating func update(to conversation: Conversation) -> Changes {
    store.startUpdate()
    var start = 0
    for (index, message) in conversation.messages.enumerated() {
      switch message {
      case .user(let prompt):
        show(.prompt(prompt), id: prompt.id, at: index)
        messages[index].show(prompt, in: &store, at: start)
      case .reply(let reply):
        show(.reply(lineage: reply.lineage), id: reply.id, at: index)
        messages[index].update(to: reply, showsStatus: true, in: &store, at: start)
      }
      start += messages[index].count
    }
    removeMessages(from: conversation.messages.count)
    return store.finishUpdate()
  }

  /// The indices of all the rows in a container, such as a code block or a table, given one of them.
  ///
  /// - Complexity: O(log n).
  public func rowRange(of container: Container, around index: Int) -> Range<Int> {
    func isInside(_ row: Int) -> Bool { store.rows[row].containers.contains(container) }
    return (0..<index).partitionPoint { !isInside($0) }..<(index..<rows.endIndex).partitionPoint(where: isInside)
  }

  /// The indices of the rows of a reply or a prompt.
  public func rowRange(ofMessage id: String) -> Range<Int> {
    let start = messages.prefix { $0.id != id }.reduce(0) { $0 + $1.count }
    return start..<start + (messages.first { $0.id == id }?.count ?? 0)
  }

  /// Where some rows stand in the text storage, in UTF-16 offsets.
  public func textRange(ofRows range: Range<Int>) -> Range<Int> {
    store.textOffset(ofRow: range.lowerBound)..<store.textOffset(ofRow: range.upperBound)
  }

  private mutating func showOnly(_ key: MessageRows.Key, id: String) {
    removeMessages(from: 1)
    show(key, id: id, at: 0)
  }

  /// Makes sure that this is the message at `index`. If another is, that goes with all those after it.
  private mutating func show(_ key: MessageRows.Key, id: String, at index: Int) {
    if index < messages.count, messages[index].key == key { return }
    removeMessages(from: index)
    messages.append(MessageRows(key: key, id: id, options: sharedOptions))
  }

  private mutating func removeMessages(from index: Int) {
    guard index < messages.count else { return }
    let removedCount = messages[index...].reduce(0) { $0 + $1.count }
    store.replace(rows.endIndex - removedCount..<rows.endIndex, with: [])
    messages.removeSubrange(index...)
  }
}
