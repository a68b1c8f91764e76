import CGtk
import MDChat

extension ChatWindow {
  func addShortcuts() {
    let viewport = transcript.viewport
    window.addShortcut("Escape") { [unowned self] in escape() }
    window.addShortcut("<Control>r") { [chat] in chat.askAgain() }
    window.addShortcut("<Control>e") { [unowned self] in editLastPrompt() }
    window.addShortcut("<Control>f") { [search] in search.open() }
    window.addShortcut("<Control>l") { [composer] in composer.focus() }
    window.addShortcut("<Control>o") { [composer] in composer.chooseFile() }
    window.addShortcut("<Control>q") { [window] in gtk_window_close(window.cast()) }
    window.addShortcut("Page_Up") { viewport.scroller.turn(pages: -0.9) }
    window.addShortcut("Page_Down") { viewport.scroller.turn(pages: 0.9) }
    window.addShortcut("<Alt>Home") { viewport.reveal(rowAt: 0) }
    window.addShortcut("<Alt>End") { viewport.jumpToEnd() }
  }

  /// Leaves one thing at a time.
  private func escape() {
    if hostActions.pending != nil { return hostActions.cancel() }
    if search.widget.isVisible { return search.close() }
    if composer.isEditing { return composer.endEditing() }
    chat.run { await $0.stop() }
  }

  private func editLastPrompt() {
    for case .user(let prompt) in chat.conversation.messages.reversed() where prompt.submission == nil {
      return composer.edit(prompt)
    }
  }
}
