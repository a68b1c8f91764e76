import MDChat
import MDView

/// What the user should know beside the messages: that a reply can go on, or that nothing is being saved.
@MainActor struct Notices {
  let widget: Widget
  private let problem = Widget.note().styled("panel").styled("failed").hidden()
  private let offer: Widget

  init(chat: Chat) {
    let resume = Widget.button(Presentation.Phrase.resume.text) { chat.resume() }
    offer = .row([.note("The last answer was interrupted.").expanding(), resume]).styled("panel").hidden()
    widget = .column([problem, offer], spacing: 6)
  }

  func update(to conversation: Conversation) {
    offer.isVisible = conversation.canResume
  }

  func show(problem text: String?) {
    problem.setText(text ?? "")
    problem.isVisible = text != nil
  }
}
