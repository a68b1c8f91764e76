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

  init(input: File, output: Output, settings: Settings) {
    let isText = output.form == .ansi || output.form == .plain
    let isReplay = settings.chunkSize != nil || settings.pace ?? .off != .off
    let canRepaint = output.form == .ansi && !Capabilities.isDumb
    // Text typed on the terminal would mix with a live region.
    let arrivesSlowly = !input.isTerminal && (!input.isRegular || isReplay)
    var text = settings.textOptions
    text.colors = output.colors
    if canRepaint, arrivesSlowly, let size = output.terminal?.size {
      let live = LivePainter(TerminalPainter(columns: size.columns, rows: size.rows, options: text))
      self.live = live
      renderer = live
    } else {
      text.width = settings.width ?? output.terminal?.size.columns
      live = nil
      renderer = Self.frames(for: output, text: text, settings: settings)
    }
    showsReasoning = settings.showsReasoning ?? (output.terminal != nil && isText)
    pace = settings.pace ?? (live != nil && settings.chunkSize == nil ? .adaptive : .off)
    definitions = isText ? .laterText : .wholeDocument
    readsAhead = input.isRegular && (isText || output.form == .html)
    hidesControls = output.terminal != nil && settings.isUnsafe && !isText
  }

  var isLive: Bool { live != nil }

  func frame(of reply: borrowing Reply, heldCount: Int) -> Frame {
    let frame = renderer.frame(of: reply, showsReasoning: showsReasoning, heldCount: heldCount)
    guard hidesControls else { return frame }
    let lines = frame.text.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    let text = lines.map { String(decoding: $0, as: UTF8.self).withVisibleControls }.joined(separator: "\n")
    return (text, frame.written)
  }

  private static func frames(for output: Output, text: TextOptions, settings: Settings) -> any FrameSource {
    switch output.form {
    case .ansi, .plain: Frames(TextStreamRenderer(options: text))
    case .html: Frames(HTMLRenderer(options: settings.htmlOptions))
    case .patches: Frames(PatchRenderer(options: settings.htmlOptions))
    case .edits: Edits(options: settings.viewOptions)
    case .markdown: Frames(SourceRenderer(showsControls: output.terminal != nil))
    case .tree: Frames(TreeRenderer())
    }
  }
}
