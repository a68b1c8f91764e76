#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import Accessibility
  import MDChat
  import MDView
  import SwiftUI

  /// Shows a reply while it arrives, and announces its sentences to VoiceOver. Put it in a `ScrollView`.
  @available(macOS 14, iOS 17, *)
  public struct ReplyView: View {
    private let live: LiveReply
    private let onAction: @MainActor (Card.Action, Card) -> Void
    @State private var model: PresentationModel

    /// `onAction` is called at most once for each action of a card.
    public init(
      _ live: LiveReply, options: Presentation.Options = .init(),
      onAction: @escaping @MainActor (Card.Action, Card) -> Void = { _, _ in }
    ) {
      self.live = live
      self.onAction = onAction
      _model = State(initialValue: PresentationModel(options: options))
    }

    /// The content of the view.
    public var body: some View {
      RowsView(model) { action, card, _ in Task { await take(action, of: card) } }
        .task(id: ObjectIdentifier(live)) { await follow() }
    }

    private func follow() async {
      model.update(to: await live.reply)
      var announcer = Announcer(for: model.presentation)
      for await reply in await live.updates() {
        guard let sentence = announcer.announcement(of: model.update(to: reply)) else { continue }
        AccessibilityNotification.Announcement(sentence).post()
      }
    }

    private func take(_ action: Card.Action, of card: Card) async {
      guard await live.take(action: action.id, ofCard: card.id) else { return }
      let reply = await live.reply
      // A final reply has no more updates.
      if reply.isFinal { model.update(to: reply) }
      onAction(action, card)
    }
  }
#endif
