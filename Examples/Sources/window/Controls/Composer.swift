import CGtk
import MDChat
import MDView

/// Where the user writes a prompt, or a new version of one. Enter sends it, and Shift-Enter starts a line.
@MainActor final class Composer {
  let widget = Widget.column(spacing: 4).styled("composer")
  var onSend: Action = {}

  private let chat: Chat
  private let text = TextArea(name: "Message")
  private let files = AttachmentTray()
  private let editNote = Widget.row().hidden()
  private let send = Widget(gtk_button_new_from_icon_name("go-up-symbolic"))
  private let stop = Widget(gtk_button_new_from_icon_name("media-playback-stop-symbolic"))
  /// The prompt that is being edited, and what had been written before.
  private var editing: (id: Conversation.Prompt.ID, draft: Conversation.Prompt)?

  init(chat: Chat) {
    self.chat = chat
    let attach = Widget.icon("mail-attachment", "Attach a file") { [files] in files.choose() }
    let cancel = Widget.icon("window-close", "Cancel") { [unowned self] in endEditing() }
    editNote.setChildren([.label("  Editing a message").styled("quiet").styled("caption").expanding(), cancel])
    for (button, phrase) in [(send, Presentation.Phrase.send), (stop, .stop)] {
      gtk_widget_set_tooltip_text(button.named(phrase.text).styled("primary").pointer, phrase.text)
    }
    let buttons = [attach, send, stop].map { $0.styled("round").aligned(vertically: GTK_ALIGN_END) }
    widget.setChildren([editNote, files.widget, .row([text.widget] + buttons, spacing: 4)])
    text.onEnter = { [unowned self] in submit() }
    connect(send.pointer, "clicked") { [unowned self] in submit() }
    connect(stop.pointer, "clicked") { chat.run { await $0.stop() } }
    setAnswering(false)
  }

  var isEditing: Bool { editing != nil }

  func focus() {
    text.focus()
  }

  func chooseFile() {
    files.choose()
  }

  func setAnswering(_ isAnswering: Bool) {
    send.isVisible = !isAnswering
    stop.isVisible = isAnswering
  }

  func edit(_ prompt: Conversation.Prompt) {
    editing = (prompt.id, editing?.draft ?? draft)
    show(prompt)
  }

  func endEditing() {
    show(editing.take()?.draft ?? Conversation.Prompt(""))
  }

  private var draft: Conversation.Prompt { Conversation.Prompt(text.value, attachments: files.attachments) }

  private func show(_ prompt: Conversation.Prompt) {
    text.value = prompt.text
    files.attachments = prompt.attachments
    editNote.isVisible = isEditing
    focus()
  }

  private func submit() {
    let prompt = draft
    let isBlank = prompt.text.allSatisfy(\.isWhitespace) && prompt.attachments.isEmpty
    guard !isBlank else { return }
    if let id = editing?.id {
      chat.run { await $0.send(prompt, replacing: id) }
    } else {
      chat.run { await $0.send(prompt) }
    }
    endEditing()
    onSend()
  }
}
