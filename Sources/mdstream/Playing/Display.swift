import MDBytes
import MDChat
import MDRender
import StreamMarkdown

/// The renderer that suits an input and an output.
final class Display {
  /// A file of up to this many bytes is read once, and its output waits for a late definition with the tree in memory.
  private static let smallFileSize = 512 << 10

  let showsReasoning: Bool
  let pace: RevealPace
  let definitions: MarkdownStream.DefinitionScope
  let limits: Limits
  /// Whether the input is read ahead for its link definitions, for output that cannot be revised.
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
    let showsReasoning = settings.reasoning.map { $0 == .show } ?? (output.terminal != nil && isText)
    var text = settings.textOptions
    text.colors = output.colors
    text.drawsDiagrams = settings.drawsDiagrams ?? (output.form == .ansi)
    if output.canRepaint, arrivesSlowly, let size = output.terminal?.size {
      let painter = TerminalPainter(columns: size.columns, rows: size.rows, options: text)
      let live = LivePainter(painter, showsReasoning: showsReasoning)
      self.live = live
      renderer = live
    } else {
      let columns = output.terminal?.size.columns ?? (output.colors == nil ? nil : Capabilities.columns)
      text.width = settings.width ?? columns.map { min($0, settings.maxWidth ?? $0) }
      live = nil
      renderer = Self.frames(for: output, text: text, settings: settings, showsReasoning: showsReasoning)
    }
    self.showsReasoning = showsReasoning
    pace = settings.pace ?? (live != nil && settings.chunkSize == nil ? .adaptive : .off)
    let knowsDefinitions = input?.isRegular == true && (isText || output.form == .html)
    // A replay must not stall at a `[label]`.
    let waits = knowsDefinitions && !isReplay && input?.size ?? .max <= Self.smallFileSize
    definitions = isText && !waits ? .laterText : .wholeDocument
    readsAhead = knowsDefinitions && !waits
    var limits = Limits()
    if waits { limits.revisedSize = .max }
    self.limits = limits
    hidesControls = output.terminal != nil && settings.isUnsafe && !isText
  }

  var isLive: Bool { live != nil }

  func draw(_ reply: inout Reply, heldCount: Int, into output: inout ByteBuffer) {
    guard hidesControls else { return renderer.draw(&reply, heldCount: heldCount, into: &output) }
    var frame = ByteBuffer()
    renderer.draw(&reply, heldCount: heldCount, into: &frame)
    output.append(frame.takeString().withControlsShownByLine)
  }

  private static func frames(for output: Output, text: TextOptions, settings: Settings, showsReasoning: Bool)
    -> any FrameSource
  {
    func frames(_ renderer: some ByteRenderer) -> any FrameSource { Frames(renderer, showsReasoning: showsReasoning) }
    return switch output.form {
    case .ansi, .plain: frames(TextStreamRenderer(options: text))
    case .html: frames(HTMLRenderer(options: settings.htmlOptions))
    case .patches: frames(PatchRenderer(options: settings.htmlOptions))
    case .edits: Edits(options: settings.viewOptions)
    case .markdown: frames(SourceRenderer(showsControls: output.terminal != nil))
    case .code: Code(picker: output.code, showsControls: output.terminal != nil)
    case .tree: frames(TreeRenderer())
    }
  }
}
