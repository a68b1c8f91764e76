import CGtk
import MDView

/// Shows the rows that lie directly in one container.
@MainActor protocol ContainerView: AnyObject {
  var widget: Widget { get }
  /// - Parameter sibling: The child that is the previous row, or holds it.
  func insert(_ row: Row, after previous: Row?, sibling: Widget?)
  func update(_ row: Row)
  func remove(_ row: Row)
  /// Nil if the row has no widget of its own.
  func widget(of row: Row) -> Widget?
  /// Called once after the edits of an update.
  func finishEdits()
  /// Brings a row out of hiding. Returns how far down its widget it lies, from 0 to 1.
  func reveal(_ row: Row) -> Double
}

extension ContainerView {
  func finishEdits() {}
  func reveal(_ row: Row) -> Double { 0 }
}

extension Presentation.Container {
  @MainActor func makeView(in context: RowContext) -> any ContainerView {
    switch kind {
    case .code(let language): return CodeView(self, language: language, in: context)
    case .table: return TableView(self, in: context)
    case .user: return PromptView(in: context)
    case .reasoning: return ReasoningView(in: context)
    default:
      let body = Widget.column()
      return BoxView(widget: frame(around: body), body: body, in: context)
    }
  }

  @MainActor private func frame(around body: Widget) -> Widget {
    switch kind {
    case .item(_, _, let marker):
      let label = Widget.label(marker).styled("prose").aligned(vertically: GTK_ALIGN_START)
      gtk_label_set_width_chars(label.opaque, 2)
      gtk_label_set_xalign(label.opaque, 1)
      return .row([label, body], spacing: 8)
    case .quote, .author(.subagent): return body.styled("quote").styled("nested")
    case .alert(let alert): return body.styled("quote").styled("nested").styled(alert.rawValue)
    case .author(.agent): return body.styled("bubble").styled("agent").aligned(GTK_ALIGN_START)
    default: return body
    }
  }
}
