import MDBytes
import MDChat
import MDRender

/// One turn on a screen that is repainted, with a word below it while the model waits or thinks.
package final class LiveScreen {
  /// Whether to say so if nothing has arrived. At first it is not, since that would only flash.
  package var showsWaiting = false

  @exclusivity(unchecked) private var painter: TerminalPainter
  private let showsReasoning: Bool
  private var fold: ReasoningFold?
  /// The status for which the painter has its word.
  @exclusivity(unchecked) private var shownStatus: Reply.Status?
  private var columns: Int
  /// Whether something else may have left the cursor within a row.
  @exclusivity(unchecked) private var needsFreshRow: Bool

  init(options: TextOptions, reasoning: Settings.Reasoning?, on destination: Destination) {
    painter = TerminalPainter(columns: destination.screen.columns, rows: destination.screen.rows, options: options)
    showsReasoning = reasoning == .show
    fold = reasoning == .fold ? ReasoningFold() : nil
    columns = destination.screen.columns
    needsFreshRow = destination.isTerminal
  }

  /// Lines of another program's, which show below the answer and leave no trace.
  package var footer: [String] {
    get { painter.footer }
    set { painter.footer = newValue }
  }

  /// Returns what erases the live region, before something else writes to the terminal.
  ///
  /// - Parameter showsPreview: Whether the region may come back, as it may not in a background job.
  package func clear(showsPreview: Bool) -> String {
    defer { painter.showsPreview = showsPreview }
    needsFreshRow = true
    return painter.clear()
  }

  func resize(to screen: Destination.Screen) {
    columns = screen.columns
    painter.resize(columns: screen.columns, rows: screen.rows)
  }

  @inline(__always) func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    // Most frames come while the model writes, which needs no word.
    if !reply.isWritingText || shownStatus != .generating { noteStatus(of: reply, at: frame.time) }
    let start = output.count
    reply.draw(with: &painter, showsReasoning: showsReasoning, at: frame, into: &output)
    // Text that is never repainted may follow a prompt, as that of `cat` does.
    guard needsFreshRow, output.count > start, !reply.isFinal else { return }
    // A row of spaces wraps only if something stands in this row.
    output.insert(String(repeating: " ", count: columns) + "\r\u{1B}[K", at: start)
    needsFreshRow = false
  }

  @inline(never) private func noteStatus(of reply: Reply, at time: Duration) {
    let status = reply.status
    shownStatus = status
    if let line = fold?.note(isThinking: status == .thinking, at: time) { painter.addNote(line) }
    painter.status =
      switch status {
      case .waiting: showsWaiting ? "waiting" : nil
      case .thinking: showsReasoning ? nil : fold?.preview(of: reply) ?? "thinking"
      default: nil
      }
  }
}
