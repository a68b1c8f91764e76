import MDBytes
import MDChat
import MDRender

/// Styled or plain text. On a terminal, a turn that takes time to arrive is live.
package final class TextForm: Form {
  /// Set while the turn is live.
  @exclusivity(unchecked) package private(set) var live: LiveScreen?

  @exclusivity(unchecked) private var renderer = TextStreamRenderer()
  @exclusivity(unchecked) private var hasOwnLabel = false
  private let settings: Settings
  private var options: TextOptions
  private var destination: Destination

  init(settings: Settings, destination: Destination) {
    self.settings = settings
    self.destination = destination
    options = settings.textOptions(for: destination.capabilities)
  }

  package func resize(to screen: Destination.Screen) {
    destination.screen = screen
    live?.resize(to: screen)
  }

  package func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner {
    options.files = turn.files
    if let title = turn.title, options.colors != nil {
      output.append("\u{1B}[1;7m \(title.withVisibleControls) \u{1B}[0m\n")
    }
    hasOwnLabel = false
    if case .speaker(let saved) = turn.label {
      hasOwnLabel = true
      output.append(line(introducing: saved))
    }
    let isWorthRepainting = destination.repaints && turn.source.takesTime(isReplay: settings.isReplay)
    guard settings.form == .live || (settings.form == .ansi && isWorthRepainting) else {
      live = nil
      renderer = TextStreamRenderer(options: appendedOptions)
      return .text
    }
    live = LiveScreen(options: options, reasoning: settings.reasoning, on: destination)
    return .live
  }

  package func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    guard !hasOwnLabel else { return }
    if let live { return live.draw(&reply, at: frame, into: &output) }
    reply.draw(with: &renderer, showsReasoning: settings.reasoning == .show, at: frame, into: &output)
  }

  package func close(into output: inout ByteBuffer) -> Lack? { nil }

  /// A prompt has the number that `--turn` takes.
  private func line(introducing saved: Turn.Saved) -> String {
    let name = saved.name.withVisibleControls + (saved.isPrompt ? " (\(saved.number))" : "")
    guard options.colors != nil else { return "[\(name)]\n" }
    return saved.isPrompt ? "\u{1B}[1;7m \(name) \u{1B}[0m\n" : "\u{1B}[1;4m\(name)\u{1B}[0m\n"
  }

  /// Plain text in a pipe is not wrapped.
  private var appendedOptions: TextOptions {
    let pipeColumns = options.colors == nil ? nil : destination.capabilities.columns
    let columns = destination.isTerminal ? destination.screen.columns : pipeColumns
    var wrapped = options
    wrapped.width = options.width ?? columns.map { min($0, options.maxWidth ?? $0) }
    return wrapped
  }
}
