import MDView

/// A column with a view for each row, which can also hold other containers.
class BoxView: ContainerView {
  let widget: Widget
  let body: Widget
  let context: RowContext
  private var views: [Row.ID: any RowView] = [:]

  init(widget: Widget, body: Widget, in context: RowContext) {
    self.widget = widget
    self.body = body
    self.context = context
  }

  func insert(_ row: Row, after previous: Row?, sibling: Widget?) {
    let view = row.viewType.init(in: context)
    views[row.id] = view
    body.insert(view.widget, after: sibling)
    view.show(row)
  }

  func update(_ row: Row) {
    guard let view = views[row.id] else { return }
    guard type(of: view) != row.viewType else { return view.show(row) }
    insert(row, after: nil, sibling: view.widget)
    view.widget.removeFromBox()
  }

  func remove(_ row: Row) {
    views.removeValue(forKey: row.id)?.widget.removeFromBox()
  }

  func widget(of row: Row) -> Widget? { views[row.id]?.widget }

  func reveal(_ row: Row) -> Double { 0 }
}
