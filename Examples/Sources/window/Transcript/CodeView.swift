import CGtk
import MDView

/// A code block as one text view, so that a selection can span its lines, under its language and a copy button.
@MainActor final class CodeView: ContainerView {
  let widget: Widget
  private let buffer: UnsafeMutablePointer<GtkTextBuffer>?
  private unowned let transcript: Transcript

  init(_ container: Presentation.Container, language: String?, in transcript: Transcript) {
    self.transcript = transcript
    let text = Widget(gtk_text_view_new())
    gtk_text_view_set_editable(text.cast(), 0)
    gtk_text_view_set_cursor_visible(text.cast(), 0)
    gtk_text_view_set_monospace(text.cast(), 1)
    gtk_text_view_set_wrap_mode(text.cast(), GTK_WRAP_WORD_CHAR)
    buffer = gtk_text_view_get_buffer(text.cast())
    let copy = Widget.button(transcript.word(.copy)) { [unowned transcript] in
      transcript.copy(container, as: .plainText)
    }
    let header = Widget.row([.label(language ?? "").styled("quiet").expanding(), copy.styled("small")])
    widget = .column([header, text], spacing: 4).styled("panel")
  }

  /// Lines come and go at the end.
  func insert(_ row: Row, after previous: Row?, sibling: Widget?, takesGap: Bool) {
    update(row)
  }

  func update(_ row: Row) {
    // An earlier line changes only its state.
    guard case .codeLine(let number) = row.content, number >= gtk_text_buffer_get_line_count(buffer) else { return }
    var end = removeLines(from: number)
    gtk_text_buffer_insert_markup(
      buffer, &end, (number > 1 ? "\n" : "") + transcript.theme.markup(of: row.runs, in: row.format), -1)
  }

  func remove(_ row: Row) {
    if case .codeLine(let number) = row.content { _ = removeLines(from: number) }
  }

  /// Each line but the first starts with a newline. Returns the new end.
  private func removeLines(from number: Int) -> GtkTextIter {
    var start = GtkTextIter()
    var end = GtkTextIter()
    gtk_text_buffer_get_end_iter(buffer, &end)
    guard gtk_text_buffer_get_iter_at_line(buffer, &start, Int32(number - 1)) != 0 else { return end }
    gtk_text_iter_backward_char(&start)
    gtk_text_buffer_delete(buffer, &start, &end)
    return end
  }
}
