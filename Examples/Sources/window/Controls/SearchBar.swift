import CGtk
import MDView

/// Finds words in the whole conversation. It starts at the newest hit, and Enter goes to the one before.
@MainActor final class SearchBar {
  /// How many hits are marked on each side of the current one. A single letter can have a million.
  private static let reach = 300

  let widget = Widget.row().styled("search-bar").hidden()
  var onClose: Action = {}

  private let entry = Widget(gtk_search_entry_new()).expanding().named("Search")
  private let count = Widget.label().styled("quiet").styled("caption")
  private let transcript: Transcript
  /// Nil once an update may have moved them.
  private var hits: [Presentation.Hit]?
  private var current: Presentation.Hit?

  init(in transcript: Transcript) {
    self.transcript = transcript
    let previous = Widget.icon("go-up", "Previous match") { [unowned self] in step(by: -1) }
    let next = Widget.icon("go-down", "Next match") { [unowned self] in step(by: 1) }
    let close = Widget.icon("window-close", "Close") { [unowned self] in self.close() }
    widget.setChildren([entry, count, previous, next, close])
    connect(entry.pointer, "search-changed") { [unowned self] in restart() }
    connect(entry.pointer, "activate") { [unowned self] in step(by: -1) }
    entry.addShortcut("<Shift>Return") { [unowned self] in step(by: 1) }
  }

  func open() {
    widget.isVisible = true
    gtk_widget_grab_focus(entry.pointer)
  }

  func close() {
    entry.enteredText = ""
    widget.isVisible = false
    onClose()
  }

  func forgetHits() {
    hits = nil
  }

  private func restart() {
    hits = nil
    current = nil
    step(by: 0)
  }

  private func step(by distance: Int) {
    let found = hits ?? transcript.presentation.find(entry.enteredText)
    let old = found.firstIndex { $0.row == current?.row && $0.range == current?.range }
    let index = old.map { ($0 + distance + found.count) % found.count } ?? found.indices.last
    hits = found
    current = index.map { found[$0] }
    let start = max(0, (index ?? 0) - Self.reach)
    let near = found.dropFirst(start).prefix(2 * Self.reach)
    transcript.highlight(Array(near), current: index.map { $0 - start })
    let place = Presentation.Phrase.outOf(String(index.map { $0 + 1 } ?? 0), found.count)
    count.setText(entry.enteredText.isEmpty ? "" : place.text)
  }
}
