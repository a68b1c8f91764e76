import CGtk
import MDChat
import MDView

/// Shows a conversation, and copies from it and searches it.
@MainActor final class Transcript {
  let widget = Widget(gtk_overlay_new())
  private(set) var presentation: Presentation
  private(set) lazy var viewport = Viewport(header: history.widget, in: context) { [unowned self] in presentation }

  private let context: RowContext
  private let history: HistoryLoader
  private var announcer: Announcer
  /// Until then it is empty, and so seems to be at its start.
  private var hasShownConversation = false

  init(in context: RowContext, history: HistoryLoader) {
    self.context = context
    self.history = history
    presentation = Presentation(options: .window)
    announcer = Announcer(for: presentation)
    let jump = Widget.icon("go-down", Presentation.Phrase.jumpToEnd.text) { [unowned self] in viewport.jumpToEnd() }
    let placed = jump.styled("jump").styled("round").aligned(GTK_ALIGN_CENTER, vertically: GTK_ALIGN_END).hidden()
    gtk_overlay_set_child(widget.opaque, viewport.scroller.widget.pointer)
    gtk_overlay_add_overlay(widget.opaque, placed.pointer)
    viewport.onFollowingChange = { [unowned self] in whenIdle { jump.isVisible = !self.viewport.isFollowing } }
    viewport.onReachingStart = { [unowned self] in if hasShownConversation { history.loadIfDue() } }
    history.willChange = { [unowned self] in viewport.keepPlace() }
  }

  func update(to conversation: Conversation) {
    if !hasShownConversation { viewport.scroller.requestLayout() }
    hasShownConversation = true
    let changes = presentation.update(to: conversation)
    viewport.apply(changes.rowEdits)
    guard can_announce(), let words = announcer.announcement(of: changes) else { return }
    announce(widget.pointer, words)
  }

  /// Marks the hits of a search, and goes to the current one.
  func highlight(_ hits: [Presentation.Hit], current: Int?) {
    let changes = presentation.highlight(hits, current: current)
    viewport.apply(changes.rowEdits)
    if let current { viewport.reveal(rowAt: hits[current].rowIndex) }
  }

  func copy(message id: Conversation.Message.ID) {
    copy(presentation.export(message: id, as: .markdown))
  }

  func copy(_ container: Presentation.Container, as form: Presentation.ExportForm) {
    let rows = presentation.rows
    guard let index = viewport.range.first(where: { rows[$0].containers.contains(container) }) else { return }
    let range = presentation.textRange(ofRows: presentation.rowRange(of: container, around: index))
    copy(presentation.export(range, as: form))
  }

  private func copy(_ text: String) {
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget.pointer), text)
  }
}

extension Presentation.Options {
  static var window: Self {
    var options = Self()
    options.drawsDiagrams = true
    options.translate = { $0.text }
    return options
  }
}
