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

    fileprivate init(_ row: Presentation.Row) {
      id = row.id
      self.row = row
    }
  }

  /// It changes only when a row comes or goes.
  public private(set) var items: [Item] = []
  /// What the rows come from, for copying and accessibility.
  @ObservationIgnored public private(set) var presentation: Presentation
  @ObservationIgnored private var indices: [Row.ID: Int]?
  @ObservationIgnored private var text: Reply?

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
    var reply = text.take().flatMap { $0.isFinal ? nil : $0 } ?? Reply(dialect: dialect)
    reply.setText(markdown)
    if isComplete { reply.apply(.end) }
    text = reply
    return update(to: reply)
  }

  /// Where an item stands among the rows of the ``presentation``.
  public func index(of item: Item) -> Int? {
    if let index = indices?[item.id], index < items.count, items[index] === item { return index }
    indices = Dictionary(items.enumerated().map { ($1.id, $0) }) { first, _ in first }
    return indices?[item.id]
  }

  private func apply(_ changes: Presentation.Changes) -> Presentation.Changes {
    for edit in changes.rowEdits {
      switch edit.kind {
      case .insert:
        items.insert(Item(edit.row), at: edit.index)
        indices?[edit.row.id] = edit.index
      case .update: items[edit.index].row = edit.row
      case .remove: items.remove(at: edit.index)
      }
    }
    return changes
  }
}
