import CGtk
import ChatServer
import MDChat
import MDView

/// Puts the transcript and the controls together, over one chat.
@MainActor final class ChatWindow {
  private(set) var isOpen = true

  let window = Widget(gtk_window_new()).styled("chat")
  let chat: Chat
  let transcript: Transcript
  let search: SearchBar
  let composer: Composer
  let hostActions: HostActionBar
  private let notices: Notices
  private let archive: Archive

  init(server: Server, history: History?, archive: Archive, theme: ViewTheme) {
    self.archive = archive
    theme.install()
    Settings.selectsLabelsOnFocus = false
    chat = Chat(archive.opened, server: server)
    let context = RowContext(theme: theme, chat: chat)
    transcript = Transcript(in: context, history: HistoryLoader(history, chat: chat))
    search = SearchBar(in: transcript)
    composer = Composer(chat: chat)
    hostActions = HostActionBar(chat: chat)
    notices = Notices(chat: chat)

    context.ask = { [unowned self] in carryOut($0) }
    search.onClose = { [composer] in composer.focus() }
    composer.onSend = { [transcript] in transcript.viewport.jumpToEnd() }
    addShortcuts()
    present(lineWidth: theme.lineWidth)
    chat.observe { self.show($0) }
    startSaving()
  }

  private func present(lineWidth: Int32) {
    let dock = Widget.column([notices.widget, hostActions.widget, composer.widget], spacing: 6).styled("dock")
    let page = Widget.column([search.widget.limited(to: lineWidth), transcript.widget, dock.limited(to: lineWidth)])
    gtk_window_set_child(window.cast(), page.pointer)
    gtk_window_set_default_size(window.cast(), 760, 860)
    // The widgets must last until the updates have stopped.
    gtk_window_set_hide_on_close(window.cast(), 1)
    connect(window.pointer, "hide") { [unowned self] in close() }
    gtk_window_present(window.cast())
    composer.focus()
  }

  private func startSaving() {
    notices.show(problem: archive.openingProblem)
    chat.run { [archive, notices] live in
      await archive.follow(live) { problem in await inMainLoop { notices.show(problem: problem) } }
    }
  }

  private func show(_ conversation: Conversation) {
    transcript.update(to: conversation)
    search.forgetHits()
    notices.update(to: conversation)
    composer.setAnswering(conversation.isAnswering)
    // The control that had the focus may have gone.
    if !window.holdsFocus { composer.focus() }
    showStatus(of: conversation)
  }

  private func showStatus(of conversation: Conversation) {
    let status = conversation.lastReply.map { ": " + Presentation.Phrase.status($0.status).text }
    let title = "Chat" + (status ?? "")
    if gtk_window_get_title(window.cast()).map({ String(cString: $0) }) != title {
      gtk_window_set_title(window.cast(), title)
    }
  }

  private func carryOut(_ request: RowContext.Request) {
    switch request {
    case .copyMessage(let id): transcript.copy(message: id)
    case .copyContainer(let container, let form): transcript.copy(container, as: form)
    case .edit(let prompt): composer.edit(prompt)
    case .confirm(let submission): hostActions.ask(about: submission)
    }
  }

  private func close() {
    chat.run { [archive, unconfirmed = hostActions.pending] live in
      if let unconfirmed { await live.setState(.ready, ofAction: unconfirmed.action.id, inCard: unconfirmed.card) }
      if let problem = await archive.save(live) { complain(problem) }
      await inMainLoop { self.isOpen = false }
    }
  }
}
