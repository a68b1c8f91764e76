import MDChat
import MDView

/// What the views of rows share. It outlives them, since they come and go as the reader scrolls.
@MainActor final class RowContext {
  /// What a row asks of the window around it.
  enum Request {
    case copyMessage(Conversation.Message.ID)
    case copyContainer(Presentation.Container, as: Presentation.ExportForm)
    case edit(Conversation.Prompt)
    case confirm(Card.Submission)
  }

  let theme: ViewTheme
  let chat: Chat
  var ask: @MainActor (Request) -> Void = { _ in }
  /// What the reader has entered in each card. It is never saved.
  var entered: [Card.ID: [Card.Input.ID: String]] = [:]

  init(theme: ViewTheme, chat: Chat) {
    self.theme = theme
    self.chat = chat
  }
}
