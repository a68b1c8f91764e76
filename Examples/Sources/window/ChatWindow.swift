import CGtk
import ChatServer
import MDChat
import MDView

/// The transcript, a banner and a composer, over a live conversation.
@MainActor final class ChatWindow {
  private(set) var isOpen = true

  private let live: LiveConversation
  private var archive: Archive
  private let window = Widget(gtk_window_new())
  private let banner = Widget.text().styled("banner")
  private let entry = Widget(gtk_entry_new()).expanding()
  private let transcript: Transcript
  private lazy var sendButton = Widget.button("") { [unowned self] in isAnswering ? stop() : send() }

  init(server: Server, archive: Archive) {
    self.archive = archive
    live = LiveConversation(archive.conversation) { await server.answer($0, into: $1) }
    let theme = ViewTheme.system
    theme.install()
    transcript = Transcript(theme: theme, live: live)

    let composer = Widget.row([entry, sendButton]).styled("composer")
    gtk_window_set_child(window.cast(), Widget.column([banner, Self.scrolling(transcript.widget), composer]).pointer)
    gtk_window_set_default_size(window.cast(), 680, 820)
    connect(entry.pointer, "activate") { [unowned self] in send() }
    connect(window.pointer, "destroy") { [unowned self] in close() }
    window.addShortcut("Escape") { [unowned self] in stop() }
    window.addShortcut("<Control>r") { [live] in Task.detached { await live.retry() } }
    gtk_window_present(window.cast())
    gtk_widget_grab_focus(entry.pointer)

    Task.detached { [live] in
      for await conversation in await live.updates() { await inMainLoop { self.show(conversation) } }
    }
  }

  private var isAnswering: Bool { archive.conversation.lastReply?.isFinal == false }

  private func show(_ conversation: Conversation) {
    guard isOpen else { return }
    archive.update(to: conversation)
    transcript.update(to: conversation)
    let status = conversation.lastReply?.status
    let word = status.map { transcript.word(.status($0)) }
    let notice = status == .reconnecting ? word : archive.problem
    gtk_label_set_text(banner.opaque, notice ?? "")
    banner.setVisible(notice != nil)
    gtk_window_set_title(window.cast(), word.map { "Chat: \($0)" } ?? "Chat")
    gtk_button_set_label(sendButton.cast(), transcript.word(isAnswering ? .stop : .send))
  }

  private func send() {
    let text = String(cString: gtk_editable_get_text(entry.opaque))
    guard !text.allSatisfy(\.isWhitespace) else { return }
    gtk_editable_set_text(entry.opaque, "")
    Task.detached { [live] in await live.send(text) }
  }

  private func stop() {
    Task.detached { [live] in await live.stop() }
  }

  private func close() {
    archive.save()
    isOpen = false
  }

  /// It follows the tail only while the reader is at the bottom.
  private static func scrolling(_ content: Widget) -> Widget {
    let scroller = Widget(gtk_scrolled_window_new())
    gtk_scrolled_window_set_policy(scroller.opaque, GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
    gtk_scrolled_window_set_child(scroller.opaque, content.pointer)
    gtk_widget_set_vexpand(scroller.pointer, 1)
    let position = gtk_scrolled_window_get_vadjustment(scroller.opaque)
    func bottom() -> Double { gtk_adjustment_get_upper(position) - gtk_adjustment_get_page_size(position) }
    var isAtBottom = true
    connect(position, "value-changed") { isAtBottom = gtk_adjustment_get_value(position) > bottom() - 8 }
    connect(position, "changed") { if isAtBottom { gtk_adjustment_set_value(position, bottom()) } }
    return scroller
  }
}
