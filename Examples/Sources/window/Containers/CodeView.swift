import CGtk
import MDView

/// A code block as one label, so that a selection can span its lines, under its language and a copy button.
final class CodeView: ContainerView {
  let widget: Widget
  private let label = Widget.label().styled("prose")
  private let theme: ViewTheme
  private var lines: [(id: Row.ID, markup: String)] = []

  init(_ container: Presentation.Container, language: String?, in context: RowContext) {
    theme = context.theme
    gtk_label_set_selectable(label.opaque, 1)
    gtk_widget_set_direction(label.pointer, GTK_TEXT_DIR_LTR)
    let copy = Widget.icon("edit-copy", Presentation.Phrase.copy.text) {
      context.ask(.copyContainer(container, as: .plainText))
    }
    let title = Widget.note(language ?? "").styled("quiet").styled("caption").expanding()
    widget = .column([.row([title, copy]), label.scrollingSideways()]).styled("panel")
  }

  func insert(_ row: Row, after previous: Row?, sibling: Widget?) {
    guard case .codeLine = row.content else { return }
    let position = previous.flatMap(index).map { $0 + 1 } ?? 0
    lines.insert((row.id, theme.markup(of: row.runs, in: row.format)), at: position)
  }

  func update(_ row: Row) {
    if let index = index(of: row) { lines[index].markup = theme.markup(of: row.runs, in: row.format) }
  }

  func remove(_ row: Row) {
    if let index = index(of: row) { lines.remove(at: index) }
  }

  func widget(of row: Row) -> Widget? { nil }

  func finishEdits() {
    gtk_label_set_markup(label.opaque, lines.map(\.markup).joined(separator: "\n"))
  }

  func reveal(_ row: Row) -> Double { index(of: row).map { Double($0) / Double(lines.count) } ?? 0 }

  private func index(of row: Row) -> Int? { lines.lastIndex { $0.id == row.id } }
}
