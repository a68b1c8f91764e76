#if canImport(SwiftUI) && !os(tvOS) && !os(watchOS)
  import MDChat
  import MDView
  import SwiftUI

  /// A conversation in one scrolling text view, in which a selection can span blocks and is copied as markdown.
  @available(macOS 14, iOS 17, *)
  public struct SelectableTextView: View {
    private let conversation: Conversation
    private let options: Presentation.Options
    private let onSubmit: (@MainActor (Card.Submission) -> Void)?
    private var styling = Styling()
    @State private var forms: [Card.ID: CardForm] = [:]

    /// Give it each version. For one reply, pass `Conversation(messages: [.reply(reply)])`.
    ///
    /// Text cannot hold controls, so with `onSubmit` the open card of the last reply also stands below it as a form.
    public init(
      _ conversation: Conversation, options: Presentation.Options = .init(),
      onSubmit: (@MainActor (Card.Submission) -> Void)? = nil
    ) {
      self.conversation = conversation
      self.options = options
      self.onSubmit = onSubmit
    }

    /// The content of the view.
    public var body: some View {
      VStack(spacing: 0) {
        TextPane(conversation: conversation, options: options, style: .init(theme: styling.theme, size: styling.size))
        if let onSubmit, let card = conversation.openCard {
          let form = Binding(get: { forms[card.id] ?? CardForm() }, set: { forms[card.id] = $0 })
          let view = CardView(card: card, form: form, options: options, onSubmit: onSubmit).padding()
          ViewThatFits(in: .vertical) {
            view
            ScrollView { view }
          }
        }
      }
    }
  }
#endif
