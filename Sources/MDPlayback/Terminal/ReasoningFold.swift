import MDChat
import MDRender
import StreamMarkdown

/// For `--reasoning fold`: shows the latest thought while the model thinks, and then how long that took.
struct ReasoningFold {
  private static let previewLength = 400

  private var start: Duration?

  /// The line to print, if the reasoning has just ended.
  mutating func note(isThinking: Bool, at now: Duration) -> String? {
    guard !isThinking else {
      start = start ?? now
      return nil
    }
    guard let seconds = start.take().map({ max(1, Int(((now - $0) / .seconds(1)).rounded())) }) else { return nil }
    return "Thought for " + (seconds < 60 ? "\(seconds) s" : "\(seconds / 60) min \(seconds % 60) s")
  }

  func preview(of reply: Reply) -> String {
    var block = reply.snapshot(showsReasoning: true).sections.last?.blocks.last
    while let child = block?.children.last { block = child }
    let text = block?.inlines.suffix(Self.previewLength).map(\.plainText).joined() ?? ""
    // It starts anew when it is full, since text that slides cannot be read.
    let shown = text.dropFirst(text.count / Self.previewLength * Self.previewLength)
    return shown.isEmpty ? "thinking" : "thinking: \(shown)"
  }
}
