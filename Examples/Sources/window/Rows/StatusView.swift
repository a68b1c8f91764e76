import CGtk
import MDChat
import MDView

/// The line under a reply, with how it stands and its controls. Under a prompt that was not sent, it offers a retry.
final class StatusView: RowView {
  let widget = Widget.column()
  private let context: RowContext

  init(in context: RowContext) {
    self.context = context
  }

  func show(_ row: Row) {
    let words = Widget.note(row.text).styled("caption").styled(row.format.isFailure ? "failed" : "quiet")
    words.isVisible = !row.text.isEmpty
    if row.state == .growing {
      widget.setChildren([.row([.spinner(), words])])
    } else if case .status(let status, _) = row.content {
      widget.setChildren([words, .row(controls(of: row, status: status), spacing: 2)])
    } else {
      widget.setChildren([.row([words, retryButton(for: row.id.message)])])
    }
  }

  private func controls(of row: Row, status: Reply.Status) -> [Widget] {
    guard case .reply(let reply) = context.chat.conversation.message(row.id.message) else { return [] }
    let id = reply.id
    let parts = reply.parts
    // The prompt above has the button for it.
    if status == .failed, parts.isEmpty { return [] }
    var controls: [Widget] = []
    if !parts.isEmpty {
      controls.append(.icon("edit-copy", Presentation.Phrase.copy.text) { [context] in context.ask(.copyMessage(id)) })
    }
    if status != .finished {
      controls.append(retryButton(for: id))
    } else if !parts.contains(where: \.isByPerson) {
      let chat = context.chat
      controls.append(
        .icon("view-refresh", Presentation.Phrase.regenerate.text) { chat.run { await $0.regenerate(id) } })
    }
    return controls + Widget.versionsAndTime(of: row, in: context.chat)
  }

  private func retryButton(for id: Conversation.Message.ID) -> Widget {
    let chat = context.chat
    let button = Widget.button(Presentation.Phrase.retry.text) { chat.run { await $0.retry(id) } }
    return button.styled("small").styled("caption")
  }
}

extension Reply.Part {
  fileprivate var isByPerson: Bool {
    if case .agent = author { true } else { false }
  }
}
