import CGtk
import MDChat

/// Asks the user before the host acts for a card, since a card is no authority. Each way out settles the action.
@MainActor final class HostActionBar {
  let widget = Widget.column(spacing: 6).styled("panel").hidden()
  private(set) var pending: Card.Submission?
  private let chat: Chat

  init(chat: Chat) {
    self.chat = chat
  }

  func ask(about submission: Card.Submission) {
    cancel()
    pending = submission
    let confirm = Widget.button("Confirm") { [unowned self] in settle { await Wallet.pay($0) } }
    let cancel = Widget.button("Cancel") { [unowned self] in self.cancel() }
    widget.setChildren([
      .note("\(submission.action.label)? This example only pretends to do it."),
      .note(String((submission.action.payload ?? "").prefix(300))).styled("verbatim").styled("quiet"),
      .row([confirm.styled("primary"), cancel]),
    ])
    widget.isVisible = true
    // A key that is pressed twice must not pay.
    gtk_widget_grab_focus(cancel.pointer)
  }

  /// Releases the action, and its rivals.
  func cancel() {
    settle { _ in .ready }
  }

  private func settle(by act: @escaping @Sendable (Card.Submission) async -> Card.Action.State) {
    guard let submission = pending.take() else { return }
    widget.isVisible = false
    chat.run { await $0.setState(act(submission), ofAction: submission.action.id, inCard: submission.card) }
  }
}
