import MDRender
import StreamMarkdown

/// The renderer that suits an input and an output.
struct Display {
  let showsReasoning: Bool
  let isLive: Bool
  let pace: RevealPace
  let definitions: MarkdownStream.DefinitionScope
  private(set) var written: WrittenBlocks?
  /// One of these two is set.
  var painter: TerminalPainter?
  private var renderer: (any Renderer)?
  /// Even trusted HTML must not drive the terminal that it is printed on.
  private var hidesControls = false

  init(input: File, output: Output, settings: Settings) {
    let isText = output.form == .ansi || output.form == .plain
    let isStream = !input.isRegular
    let isReplay = settings.chunkSize != nil || settings.pace ?? .off != .off
    // Text typed on the terminal would mix with a live region.
    isLive =
      output.form == .ansi && output.terminal != nil && !Capabilities.isDumb && !input.isTerminal
      && (isStream || isReplay)
    showsReasoning = settings.showsReasoning ?? (output.terminal != nil && isText)
    pace = settings.pace ?? (isLive && settings.chunkSize == nil ? .adaptive : .off)
    definitions = isText && isStream ? .laterText : .wholeDocument

    var text = settings.textOptions
    text.colors = output.colors
    if isLive, let size = output.terminal?.size {
      painter = TerminalPainter(columns: size.columns, rows: size.rows, options: text)
      return
    }
    text.width = settings.width ?? output.terminal?.size.columns
    switch output.form {
    case .ansi, .plain: renderer = TextStreamRenderer(options: text)
    case .html: renderer = HTMLRenderer(options: settings.htmlOptions)
    case .patches: renderer = PatchRenderer(options: settings.htmlOptions)
    case .markdown: renderer = SourceRenderer(showsControls: output.terminal != nil)
    case .tree: renderer = TreeRenderer()
    }
    hidesControls = output.terminal != nil && settings.isUnsafe && !isText
  }

  mutating func render(_ snapshot: Snapshot) -> String {
    let frame = painter?.render(snapshot, noting: &written) ?? renderer?.render(snapshot, noting: &written) ?? ""
    guard hidesControls else { return frame }
    let lines = frame.utf8.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    return lines.map { String(decoding: $0, as: UTF8.self).withVisibleControls }.joined(separator: "\n")
  }
}

extension Renderer {
  /// Reading `written` through an optional would copy the renderer on each frame.
  fileprivate mutating func render(_ snapshot: Snapshot, noting part: inout WrittenBlocks?) -> String {
    defer { part = written }
    return render(snapshot)
  }
}
