#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// Shows a reply and its status while it arrives, and announces its sentences to VoiceOver. Put it in a `ScrollView`.
  @available(macOS 14, iOS 17, *)
  public struct ReplyView: View {
    private let live: LiveReply
    private let options: Presentation.Options
    private let handler: @MainActor (Card.Submission, Card) async -> Card.Action.State
    @State private var kept = Kept<PresentationModel>()

    /// `onSubmit` gets each action of a card that is taken, which is loading until it returns. Without it, actions fail.
    public init(
      _ live: LiveReply, options: Presentation.Options = .graphical,
      onSubmit: @escaping SubmissionHandler = { _ in .failed("") }
    ) {
      self.live = live
      self.options = options.showingProgress
      handler = { submission, _ in await onSubmit(submission) }
    }

    /// `onAction` is called at most once for each action of a card, which is then done.
    public init(
      _ live: LiveReply, options: Presentation.Options = .graphical,
      onAction: @escaping @MainActor (Card.Action, Card) -> Void
    ) {
      self.live = live
      self.options = options.showingProgress
      handler = { submission, card in
        onAction(submission.action, card)
        return .done
      }
    }

    /// The content of the view.
    public var body: some View {
      let model = kept.value(for: ObjectIdentifier(live), options.fingerprint) { PresentationModel(options: options) }
      GroupStack(model: model)
        .environment(\.markdownActions, actions(in: model))
        .task(id: ObjectIdentifier(model)) { await model.follow(live) { Speech.announce($0) } }
    }

    private func actions(in model: PresentationModel) -> Actions {
      Actions(submit: { press in
        Task { await model.submit(press.submission, to: live) { await handler($0, press.card) } }
      })
    }
  }

  extension Presentation.Options {
    /// With a row for waiting and reconnecting too, unless the host wants none.
    fileprivate var showingProgress: Self {
      var options = self
      if status == .trouble { options.status = .always }
      return options
    }
  }
#endif
