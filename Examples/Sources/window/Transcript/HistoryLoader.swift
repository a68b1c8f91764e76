import CGtk
import ChatServer
import MDChat
import MDView

/// Loads older messages as the reader nears the top. If that fails, it says why, and waits to be asked again.
@MainActor final class HistoryLoader {
  private enum State: Equatable {
    case ready, loading, complete
    case failed(String)
  }

  let widget = Widget.column(spacing: 4)
  var willChange: Action = {}

  private let history: History?
  private let chat: Chat
  private var state = State.ready
  /// The first message when the last page came. Until the window shows that page, it would be asked for again.
  private var loadedBefore: Conversation.Message.ID??

  init(_ history: History?, chat: Chat) {
    self.history = history
    self.chat = chat
    // It has its room from the start, so that a failure shows where the reader is.
    widget.setStyle("history", history != nil)
  }

  func loadIfDue() {
    if state == .ready, loadedBefore != .some(chat.conversation.messages.first?.id) { load() }
  }

  private func load() {
    guard let history else { return }
    let first = chat.conversation.messages.first?.id
    loadedBefore = .some(first)
    show(.loading)
    chat.run { live in
      do {
        let page = try await history.page(before: first)
        await live.prepend(page)
        await inMainLoop { self.show(page.isEmpty ? .complete : .ready) }
      } catch {
        await inMainLoop { self.show(.failed("\(error)")) }
      }
    }
  }

  private func show(_ new: State) {
    willChange()
    state = new
    widget.setStyle("history", state != .complete)
    switch state {
    case .ready, .complete: widget.setChildren([])
    case .loading: widget.setChildren([.spinner().styled("gap")])
    case .failed(let reason):
      let retry = Widget.button(Presentation.Phrase.loadEarlier.text) { [unowned self] in load() }
      let words = Widget.note(reason).styled("failed").styled("caption").styled("gap")
      widget.setChildren([words, retry].map { $0.aligned(GTK_ALIGN_CENTER) })
    }
  }
}
