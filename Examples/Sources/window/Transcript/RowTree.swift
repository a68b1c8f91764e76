import CGtk
import MDView

/// Keeps a tree of widgets for a stretch of rows, with a view for each container.
@MainActor final class RowTree {
  let widget = Widget.column()
  private(set) var rows: [Row] = []

  private let context: RowContext
  private let root: BoxView
  private var views: [Presentation.Container: (view: any ContainerView, rowCount: Int)] = [:]
  private var editedRows: Set<Row.ID> = []
  private var editedContainers: Set<Presentation.Container?> = []

  init(in context: RowContext) {
    self.context = context
    root = BoxView(widget: widget, body: widget, in: context)
  }

  func insert(_ row: Row, at index: Int) {
    let previous = index > 0 ? rows[index - 1] : nil
    var parent: any ContainerView = root
    var sibling = previous.flatMap { child(holding: $0, atDepth: 0) }
    for (depth, container) in row.containers.enumerated() {
      if views[container] == nil {
        let view = container.makeView(in: context)
        if row.isRightToLeft { gtk_widget_set_direction(view.widget.pointer, GTK_TEXT_DIR_RTL) }
        (parent as? BoxView)?.body.insert(view.widget, after: sibling)
        views[container] = (view, 0)
      }
      views[container]?.rowCount += 1
      parent = view(of: container)
      sibling = previous.flatMap { $0.containers.contains(container) ? child(holding: $0, atDepth: depth + 1) : nil }
    }
    parent.insert(row, after: previous, sibling: sibling)
    rows.insert(row, at: index)
    noteEdit(of: row)
  }

  func update(_ row: Row, at index: Int) {
    guard rows[index].id == row.id, rows[index].containers == row.containers else {
      remove(at: index)
      return insert(row, at: index)
    }
    rows[index] = row
    view(of: row.containers.last).update(row)
    noteEdit(of: row)
  }

  func remove(at index: Int) {
    let row = rows.remove(at: index)
    view(of: row.containers.last).remove(row)
    editedContainers.insert(row.containers.last)
    for container in row.containers.reversed() {
      views[container]?.rowCount -= 1
      if views[container]?.rowCount == 0 { views.removeValue(forKey: container)?.view.widget.removeFromBox() }
    }
  }

  /// - Parameter describe: Gives what a screen reader says of the row at an index.
  func finishEdits(describe: (Int) -> Presentation.Accessibility) {
    for container in editedContainers { view(of: container).finishEdits() }
    for (index, row) in rows.enumerated() where row.state != .growing && editedRows.contains(row.id) {
      guard let widget = view(of: row.containers.last).widget(of: row) else { continue }
      let accessibility = describe(index)
      widget.setAccessible(GTK_ACCESSIBLE_PROPERTY_LABEL, to: accessibility.label)
      widget.setAccessible(GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, to: accessibility.description)
    }
    editedContainers = []
    editedRows = []
  }

  /// Its own, or else that of its container.
  func widget(of row: Row) -> Widget {
    let view = view(of: row.containers.last)
    return view.widget(of: row) ?? view.widget
  }

  /// Unfolds what hides a row. Returns how far down its widget it lies, from 0 to 1.
  func reveal(_ row: Row) -> Double {
    row.containers.map { view(of: $0).reveal(row) }.last ?? 0
  }

  private func view(of container: Presentation.Container?) -> any ContainerView {
    container.flatMap { views[$0]?.view } ?? root
  }

  /// The widget at this depth that is the row, or holds it.
  private func child(holding row: Row, atDepth depth: Int) -> Widget? {
    depth < row.containers.count
      ? view(of: row.containers[depth]).widget : view(of: row.containers.last).widget(of: row)
  }

  private func noteEdit(of row: Row) {
    editedRows.insert(row.id)
    editedContainers.insert(row.containers.last)
    // The gap lies outside all that starts with the row.
    let outermost = child(holding: row, atDepth: row.containers.count - row.openedContainers.count)
    let isWide = row.format.role == .heading || row.prompt != nil
    outermost?.setStyle("wide-gap", row.followsGap && isWide)
    outermost?.setStyle("gap", row.followsGap && !isWide)
  }
}
