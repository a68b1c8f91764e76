import CGtk
import MDChat
import MDView

typealias Row = Presentation.Row

/// Applies a presentation's row edits to a tree of widgets, which has a view for each container.
@MainActor final class Transcript {
  let theme: ViewTheme
  let live: LiveConversation
  let widget = Widget.column().styled("transcript")
  private(set) var presentation: Presentation

  private lazy var root = BoxView(widget: widget, body: widget, in: self)
  private var rows: [Row] = []
  private var views: [Presentation.Container: (view: any ContainerView, rowCount: Int)] = [:]

  init(theme: ViewTheme, live: LiveConversation) {
    self.theme = theme
    self.live = live
    var options = Presentation.Options()
    options.drawsDiagrams = true
    presentation = Presentation(options: options)
  }

  func word(_ phrase: Presentation.Phrase) -> String { presentation.options.translate(phrase) }

  func update(to conversation: Conversation) {
    apply(presentation.update(to: conversation))
  }

  func show(_ text: Reply.Markdown) {
    apply(presentation.update(to: text.blocks))
  }

  func copy(rows range: Range<Int>, as form: Presentation.ExportForm) {
    let text = presentation.export(presentation.textRange(ofRows: range), as: form)
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget.pointer), text)
  }

  func copy(_ container: Presentation.Container, as form: Presentation.ExportForm) {
    guard let index = rows.firstIndex(where: { $0.containers.contains(container) }) else { return }
    copy(rows: presentation.rowRange(of: container, around: index), as: form)
  }

  private func apply(_ changes: Presentation.Changes) {
    for edit in changes.rowEdits {
      switch edit.kind {
      case .insert: insert(edit.row, at: edit.index)
      case .remove: remove(at: edit.index)
      case .update where rows[edit.index].containers == edit.row.containers:
        rows[edit.index] = edit.row
        view(of: edit.row.containers.last).update(edit.row)
      case .update:
        remove(at: edit.index)
        insert(edit.row, at: edit.index)
      }
    }
    for edit in changes.rowEdits where edit.row.state != .growing && rows.dropFirst(edit.index).first == edit.row {
      view(of: edit.row.containers.last).describe(edit.row, as: presentation.accessibility(ofRowAt: edit.index))
    }
  }

  private func view(of container: Presentation.Container?) -> any ContainerView {
    container.flatMap { views[$0]?.view } ?? root
  }

  private func insert(_ row: Row, at index: Int) {
    let previous = index > 0 ? rows[index - 1] : nil
    var parent: any ContainerView = root
    var sibling = previous.flatMap { child(holding: $0, atDepth: 0) }
    var takesGap = row.followsGap
    for (depth, container) in row.containers.enumerated() {
      if views[container] == nil {
        let view = makeView(of: container, openedBy: row)
        (parent as? BoxView)?.body.insert(takesGap ? view.widget.styled("gap") : view.widget, after: sibling)
        views[container] = (view, 0)
        takesGap = false
      }
      views[container]?.rowCount += 1
      parent = view(of: container)
      sibling = previous.flatMap { $0.containers.contains(container) ? child(holding: $0, atDepth: depth + 1) : nil }
    }
    parent.insert(row, after: previous, sibling: sibling, takesGap: takesGap)
    rows.insert(row, at: index)
  }

  private func remove(at index: Int) {
    let row = rows.remove(at: index)
    view(of: row.containers.last).remove(row)
    for container in row.containers.reversed() {
      views[container]?.rowCount -= 1
      if views[container]?.rowCount == 0 { views.removeValue(forKey: container)?.view.widget.removeFromBox() }
    }
  }

  /// The widget at this depth that is the row, or holds it.
  private func child(holding row: Row, atDepth depth: Int) -> Widget? {
    guard depth == row.containers.count else { return view(of: row.containers[depth]).widget }
    return (view(of: row.containers.last) as? BoxView)?.widgets[row.id]
  }

  private func makeView(of container: Presentation.Container, openedBy row: Row) -> any ContainerView {
    let body = Widget.column()
    var frame = body
    switch container.kind {
    case .code(let language): return CodeView(container, language: language, in: self)
    case .table: return TableView(container, in: self)
    case .item(_, _, let marker): frame = .row([.label(marker), body], spacing: 8)
    case .quote, .author(.agent), .author(.subagent): frame = body.styled("quote")
    case .alert(let alert): frame = body.styled("quote").styled(alert.rawValue)
    case .user:
      frame = body.styled("panel")
      gtk_widget_set_halign(frame.pointer, GTK_ALIGN_END)
    case .reasoning:
      frame = Widget(gtk_expander_new(word(.reasoning)), "quiet")
      gtk_expander_set_child(frame.opaque, body.styled("quote").pointer)
    default: break
    }
    if row.isRightToLeft { gtk_widget_set_direction(frame.pointer, GTK_TEXT_DIR_RTL) }
    return BoxView(widget: frame, body: body, in: self)
  }
}

/// Shows the rows that lie directly in one container.
@MainActor protocol ContainerView: AnyObject {
  var widget: Widget { get }
  func insert(_ row: Row, after previous: Row?, sibling: Widget?, takesGap: Bool)
  func update(_ row: Row)
  func remove(_ row: Row)
  func describe(_ row: Row, as accessibility: Presentation.Accessibility)
}

extension ContainerView {
  func describe(_ row: Row, as accessibility: Presentation.Accessibility) {}
}
