#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// A whole conversation, with controls under each message. It scrolls by itself, and follows the end while the reader
  /// is there.
  @available(macOS 14, iOS 17, *)
  public struct ConversationView: View {
    private let chat: LiveConversation
    private let options: Presentation.Options
    private let loadEarlier: ConversationModel.PageLoader?
    private let onHostAction: SubmissionHandler
    @State private var kept = Kept<ConversationModel>()

    /// Leaving the screen stops no reply.
    ///
    /// - Parameters:
    ///   - chat: What to show, and what the controls act on.
    ///   - options: How rows are made.
    ///   - loadEarlier: If it is given, a button above the first message asks it for an older page.
    ///   - onHostAction: Gets each action of a card that is meant for the host. Without it, those fail.
    public init(
      _ chat: LiveConversation, options: Presentation.Options = .graphical,
      loadEarlier: ConversationModel.PageLoader? = nil, onHostAction: @escaping SubmissionHandler = { _ in .failed("") }
    ) {
      self.chat = chat
      self.options = options
      self.loadEarlier = loadEarlier
      self.onHostAction = onHostAction
    }

    /// The content of the view.
    public var body: some View {
      let model = kept.value(for: ObjectIdentifier(chat), options.fingerprint) {
        ConversationModel(chat, options: options)
      }
      Transcript(model: model, loadEarlier: loadEarlier)
        .environment(\.markdownActions, actions(in: model))
        .task { await model.follow { Speech.announce($0) } }
        .id(ObjectIdentifier(model))
    }

    /// Their tasks belong to no view, since cancelling one would stop its reply.
    private func actions(in model: ConversationModel) -> Actions {
      Actions(
        submit: { press in
          Task { await model.submit(press.submission.action, on: press.card, form: press.form, handler: onHostAction) }
        },
        perform: { control in Task { await model.perform(control) { Platform.copy($0) } } })
    }
  }
#endif
