import CGtk
import MDView

/// Keeps widgets for the rows near the page that is in sight, and keeps the reader's place while they come and go.
///
/// Before a change it notes where a row in sight stands. After GTK's layout it scrolls by as much as that row has moved,
/// or to the end if it follows that. Then it adds or drops rows, until a page or two lie ready on each side.
@MainActor final class Viewport {
  private enum Goal {
    /// A row stood at this height while the page began at that one.
    case keep(Row.ID, at: Double, top: Double)
    /// The share is how far down the row's widget to look.
    case reveal(Row.ID, share: Double)
  }

  /// How many rows are added at a time.
  private static let batch = 16

  let scroller: Scroller
  var onFollowingChange: Action = {}
  var onReachingStart: Action = {}
  private(set) var isFollowing = true {
    didSet { if isFollowing != oldValue { onFollowingChange() } }
  }

  private let window: RowWindow
  private let content: Widget
  private let presentation: () -> Presentation
  private var goal: Goal?
  private var isLaidOut = false

  init(header: Widget, in context: RowContext, presentation: @escaping () -> Presentation) {
    self.presentation = presentation
    window = RowWindow(in: context)
    content = Widget.column([header, window.tree.widget]).styled("transcript").limited(to: context.theme.lineWidth)
    scroller = Scroller(content)
    scroller.onScroll = { [unowned self] in isFollowing = isAtEnd }
    scroller.onLayout = { [unowned self] in settle() }
  }

  /// Those that have widgets.
  var range: Range<Int> { window.range }

  func apply(_ edits: [Presentation.RowEdit]) {
    guard !edits.isEmpty else { return }
    keepPlace()
    for edit in edits { window.apply(edit) }
    if isFollowing { showEnd() } else { move(to: range) }
  }

  func jumpToEnd() {
    goal = nil
    isFollowing = true
    showEnd()
  }

  func reveal(rowAt index: Int) {
    guard presentation().rows.indices.contains(index) else { return }
    isFollowing = false
    move(to: range.contains(index) ? range : index - Self.batch..<index + Self.batch)
    let row = presentation().rows[index]
    goal = .reveal(row.id, share: window.tree.reveal(row))
  }

  /// To call before anything changes the height of the content.
  func keepPlace() {
    guard !isFollowing, goal == nil, isLaidOut else { return }
    let top = scroller.top
    let row = window.tree.rows.first { span(of: $0)?.upperBound ?? 0 > top }
    if let row, let span = span(of: row) { goal = .keep(row.id, at: span.lowerBound, top: top) }
  }

  private var rowCount: Int { presentation().rows.count }
  private var isAtEnd: Bool { scroller.heightBelow < 8 && range.upperBound == rowCount }

  private func span(of row: Row) -> ClosedRange<Double>? { window.tree.widget(of: row).span(in: content) }
  private func span(of id: Row.ID) -> ClosedRange<Double>? { window.tree.rows.first { $0.id == id }.flatMap(span) }

  private func move(to wanted: Range<Int>) {
    window.move(to: wanted, of: presentation())
    isLaidOut = false
    scroller.requestLayout()
  }

  private func showEnd() {
    let isNear = !range.isEmpty && rowCount - range.upperBound < 4 * Self.batch
    move(to: (isNear ? range.lowerBound : rowCount - Self.batch)..<rowCount)
  }

  private func settle() {
    if let goal {
      if let top = top(for: goal) { scroller.scroll(to: top) }
      isFollowing = isAtEnd
    } else if isFollowing {
      scroller.scroll(to: scroller.contentHeight)
    }
    goal = nil
    isLaidOut = true
    // Before the next update, which would put it off again for as long as a reply streams.
    whenIdle(priority: G_PRIORITY_HIGH_IDLE) { self.refill() }
  }

  /// Nil to stay, which leaves the reader's own scrolling alone.
  private func top(for goal: Goal) -> Double? {
    switch goal {
    case .keep(let id, let old, let top):
      guard let new = span(of: id)?.lowerBound, new != old else { return nil }
      return top + new - old
    case .reveal(let id, let share):
      return span(of: id).map { $0.lowerBound + ($0.upperBound - $0.lowerBound) * share - scroller.pageHeight / 3 }
    }
  }

  private func refill() {
    guard isLaidOut, scroller.pageHeight > 0 else { return }
    let page = scroller.pageHeight
    if range.lowerBound == 0, scroller.top < page { onReachingStart() }
    let near = rows(within: scroller.top - 2 * page...scroller.top + 3 * page)
    // Rows go only from further away than they come, or the same ones would come and go for ever.
    let lower = scroller.top < page ? range.lowerBound - Self.batch : near.lowerBound
    let upper = scroller.heightBelow < page ? range.upperBound + Self.batch : near.upperBound
    let wanted = RowWindow.wholeBlocks(lower..<upper, of: presentation().rows)
    guard wanted != range else { return }
    keepPlace()
    move(to: wanted)
  }

  private func rows(within heights: ClosedRange<Double>) -> Range<Int> {
    let rows = window.tree.rows
    let lastAbove = rows.lastIndex { span(of: $0)?.upperBound ?? .infinity < heights.lowerBound }
    let firstBelow = rows.firstIndex { span(of: $0)?.lowerBound ?? -.infinity > heights.upperBound }
    return range.lowerBound + (lastAbove ?? 0)..<range.lowerBound + (firstBelow ?? rows.count)
  }
}
