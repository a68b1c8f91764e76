import MDChat
import MDRender
import StreamMarkdown

/// The renderer that suits an input and an output.
struct Display {
  let showsReasoning: Bool
  let pace: RevealPace
  let definitions: MarkdownStream.DefinitionScope
  /// Whether the input can be read ahead for its link definitions, for output that cannot be revised.
  let readsAhead: Bool
  /// Set if the output is live. The renderer is then this painter.
  let live: LivePainter?
  private let renderer: any FrameSource
  /// Even trusted HTML must not drive the terminal that it is printed on.
  private let hidesControls: Bool

  /// - Parameter input: Nil for a program that we run.
  init(input: File?, output: Output, settings: Settings) {
    let isText = output.form == .ansi || output.form == .plain
    let isReplay = settings.chunkSize != nil || settings.pace ?? .off != .off
    // Text typed on the terminal would mix with a live region.
    let arrivesSlowly = input.map { !$0.isTerminal && (!$0.isRegular || isReplay) } ?? true
    var text = settings.textOptions
    text.colors = output.colors
    text.drawsDiagrams = settings.drawsDiagrams ?? (output.form == .ansi)
    if output.canRepaint, arrivesSlowly, let size = output.terminal?.size {
      let live = LivePainter(TerminalPainter(columns: size.columns, rows: size.rows, options: text))
      self.live = live
      renderer = live
    } else {
      let columns = output.terminal?.size.columns ?? (output.colors == nil ? nil : Capabilities.columns)
      text.width = settings.width ?? columns.map { min($0, settings.maxWidth ?? $0) }
      live = nil
      renderer = Self.frames(for: output, text: text, settings: settings)
    }
    showsReasoning = settings.reasoning.map { $0 == .show } ?? (output.terminal != nil && isText)
    pace = settings.pace ?? (live != nil && settings.chunkSize == nil ? .adaptive : .off)
    definitions = isText ? .laterText : .wholeDocument
    readsAhead = input?.isRegular == true && (isText || output.form == .html)
    hidesControls = output.terminal != nil && settings.isUnsafe && !isText
  }

  var isLive: Bool { live != nil }

  func frame(of reply: borrowing Reply, heldCount: Int) -> Frame {
    let frame = renderer.frame(of: reply, showsReasoning: showsReasoning, heldCount: heldCount)
    return hidesControls ? (frame.text.withControlsShownByLine, frame.written) : frame
  }

  private static func frames(for output: Output, text: TextOptions, settings: Settings) -> any FrameSource {
    switch output.form {
    case .ansi, .plain: Frames(TextStreamRenderer(options: text))
    case .html: Frames(HTMLRenderer(options: settings.htmlOptions))
    case .patches: Frames(PatchRenderer(options: settings.htmlOptions))
    case .edits: Edits(options: settings.viewOptions)
    case .markdown: Frames(SourceRenderer(showsControls: output.terminal != nil))
    case .code: Code(picker: output.code, showsControls: output.terminal != nil)
    case .tree: Frames(TreeRenderer())
    }
  }
}
