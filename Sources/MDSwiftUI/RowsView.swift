#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// The rows of a model that you update yourself, as with a whole conversation.
  @available(macOS 14, iOS 17, *)
  public struct RowsView: View {
    /// Gets the action, its card and the id of their reply.
    public typealias ActionHandler = @MainActor (Card.Action, Card, Reply.ID) -> Void

    private let model: PresentationModel
    private let onAction: ActionHandler

    /// Shows the model's rows, and reports each action of a card.
    public init(_ model: PresentationModel, onAction: @escaping ActionHandler = { _, _, _ in }) {
      self.model = model
      self.onAction = onAction
    }

    /// The content of the view.
    public var body: some View {
      LazyVStack(alignment: .leading, spacing: 0) {
        ForEach(model.items) { RowView(item: $0, model: model, onAction: onAction) }
      }
      .textSelection(.enabled)
    }
  }
#endif
