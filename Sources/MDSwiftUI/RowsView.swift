#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// The rows of a model that you update yourself. While it is on the screen, it announces what arrives to VoiceOver.
  @available(macOS 14, iOS 17, *)
  public struct RowsView: View {
    /// Gets the action, its card and the id of their reply.
    public typealias ActionHandler = @MainActor (Card.Action, Card, Reply.ID) -> Void

    private let model: PresentationModel
    private let actions: Actions

    /// Reports each action of a card with what the reader has entered. Taking it is left to you.
    public init(_ model: PresentationModel, onSubmit: @escaping @MainActor (Card.Submission) -> Void = { _ in }) {
      self.model = model
      actions = Actions(submit: { onSubmit($0.submission) })
    }

    /// Reports each action of a card, without what the reader has entered.
    public init(_ model: PresentationModel, onAction: @escaping ActionHandler) {
      self.model = model
      actions = Actions(submit: { onAction($0.submission.action, $0.card, $0.reply) })
    }

    /// The content of the view.
    public var body: some View {
      GroupStack(model: model)
        .environment(\.markdownActions, actions)
        .onAppear { model.announce { Speech.announce($0) } }
        .onDisappear { model.announce(with: nil) }
        .id(ObjectIdentifier(model))
    }
  }
#endif
