import MDChat
import Observation
import StreamMarkdown

/// A ``Presentation`` that a view can observe. Each row is an object, so that a word redraws only its own row.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
public final class PresentationModel {
  /// One row, in its latest version.
  @MainActor @Observable
  public final class Item: Identifiable {
    nonisolated public let id: Presentation.Row.ID
    /// Its latest version.
    public fileprivate(set) var row: Presentation.Row
    /// What the reader has entered, if the row is a card. It is kept here since a lazy stack drops its views.
    public var form = CardForm()

    /// Its index plus the model's origin. Nil once it has gone.
    @ObservationIgnored fileprivate var place: Int?

    fileprivate init(_ row: Presentation.Row) {
      id = row.id
      self.row = row
    }
  }

  /// It changes only when a row comes or goes.
  public private(set) var items: [Item] = []
  /// What the rows come from, for copying and accessibility.
  @ObservationIgnored public private(set) var presentation: Presentation
  /// The place of the first item. It moves when rows come or go near the start, so that the others keep theirs.
  @ObservationIgnored private var origin = 0
  @ObservationIgnored private var text: (source: String, reply: Reply)?
  @ObservationIgnored private var speech: (announcer: Announcer, speak: @MainActor (String) -> Void)?
  let grouping = Grouping()

  /// A model with no rows.
  public init(options: Presentation.Options = Presentation.Options()) {
    presentation = Presentation(options: options)
  }

  /// Takes any later version of a reply.
  @discardableResult
  public func update(to reply: Reply) -> Presentation.Changes {
    apply(presentation.update(to: reply))
  }

  /// Takes any later version of a conversation.
  @discardableResult
  public func update(to conversation: Conversation) -> Presentation.Changes {
    apply(presentation.update(to: conversation))
  }

  /// Shows the whole text so far. Until it is complete, what may become syntax is held back.
  @discardableResult
  public func update(to markdown: String, isComplete: Bool, dialect: Dialect = .chat) -> Presentation.Changes {
    var (source, reply) = text.take() ?? ("", Reply(dialect: dialect))
    // With the same id, the rows that are as they were stay.
    if reply.isFinal, source != markdown || !isComplete { reply = Reply(id: reply.id, dialect: dialect) }
    reply.setText(markdown)
    if isComplete { reply.apply(.end) }
    text = (markdown, reply)
    return update(to: reply)
  }

  /// Marks the hits of a search, as ``Presentation/highlight(_:current:)`` does.
  @discardableResult
  public func highlight(_ hits: [Presentation.Hit], current: Int? = nil) -> Presentation.Changes {
    apply(presentation.highlight(hits, current: current))
  }

  /// Where an item stands among the rows of the ``presentation``. A view that asks does not come to observe ``items``.
  public func index(of item: Item) -> Int? { item.place.map { $0 - origin } }

  /// Has each later update spoken, as an ``Announcer`` words it. Nil ends that.
  public func announce(with speak: (@MainActor (String) -> Void)?) {
    speech = speak.map { (Announcer(for: presentation), $0) }
  }

  private func apply(_ changes: Presentation.Changes) -> Presentation.Changes {
    var edits = changes.rowEdits[...]
    while let first = edits.first {
      // Rows that come or go together move the others once.
      let step = first.kind == .insert ? 1 : 0
      let count = zip(0..., edits).prefix { $1.kind == first.kind && $1.index == first.index + $0 * step }.count { _ in
        true
      }
      switch first.kind {
      case .insert: replace(first.index..<first.index, with: edits.prefix(count).map { Item($0.row) })
      case .remove: replace(first.index..<first.index + count, with: [])
      case .update: for edit in edits.prefix(count) { update(at: edit.index, to: edit.row) }
      }
      edits = edits.dropFirst(count)
    }
    if let sentence = speech?.announcer.announcement(of: changes) { speech?.speak(sentence) }
    return changes
  }

  private func update(at index: Int, to row: Presentation.Row) {
    let item = items[index]
    let hasOnlyGrown = item.row.sharesHead(with: row) && item.row.isRightToLeft == row.isRightToLeft
    let hasMoved = !hasOnlyGrown && Placement(of: item.row) != Placement(of: row)
    item.row = row
    if hasMoved { grouping.replace(index..<index + 1, with: [item], indexOf: self.index) }
  }

  private func replace(_ range: Range<Int>, with new: [Item]) {
    grouping.replace(range, with: new, indexOf: index)
    let isNearStart = range.lowerBound < items.count - range.upperBound
    for index in range { items[index].place = nil }
    items.replaceSubrange(range, with: new)
    if isNearStart { origin -= new.count - range.count }
    let moved = isNearStart ? 0..<range.lowerBound + new.count : range.lowerBound..<items.count
    for index in moved { items[index].place = origin + index }
  }
}
