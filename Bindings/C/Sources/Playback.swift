import MDRender
import StreamWire

/// The size of a terminal.
struct Screen {
  var columns = 80
  var rows = 24
}

/// A stream whose options are settled: its decoder, its reply and its renderer.
struct Playback {
  private(set) var hasEnded = false
  private var decoder: WireDecoder
  private var presenter: Presenter
  /// Set if the output is live.
  private let painter: Frames<TerminalPainter>?

  init(settings: Settings, screen: Screen) {
    let frames = Self.frames(for: settings, screen: screen)
    // Text cannot be revised, and would otherwise wait at each `[label]`.
    let reply = settings.common.reply(definitions: settings.isText ? .laterText : .wholeDocument)
    decoder = settings.common.decoder(of: settings.format)
    presenter = Presenter(reply: reply, frames: frames)
    painter = frames as? Frames<TerminalPainter>
  }

  var status: Status { presenter.status }
  var message: String { presenter.message }

  mutating func feed(_ bytes: UnsafeBufferPointer<UInt8>) {
    presenter.apply(decoder.decode(bytes))
  }

  mutating func finish() {
    guard !hasEnded else { return }
    hasEnded = true
    presenter.apply(decoder.finish())
  }

  mutating func cancel() {
    guard !hasEnded else { return }
    hasEnded = true
    presenter.apply(decoder.takeHeldText())
    presenter.cancel()
  }

  mutating func resize(to screen: Screen) {
    guard let painter else { return }
    painter.renderer.resize(columns: screen.columns, rows: screen.rows)
    presenter.invalidate()
  }

  mutating func takeOutput(into lent: inout LentText) {
    presenter.takeOutput(into: &lent)
  }

  private static func frames(for settings: Settings, screen: Screen) -> any FrameSource {
    func frames(_ renderer: some ByteRenderer) -> any FrameSource {
      Frames(renderer, showsReasoning: settings.common.showsReasoning)
    }
    return switch settings.form {
    case .html: frames(HTMLRenderer(options: settings.htmlOptions))
    case .plain, .ansi: frames(TextStreamRenderer(options: settings.textOptions))
    case .live: frames(TerminalPainter(columns: screen.columns, rows: screen.rows, options: settings.textOptions))
    case .markdown: frames(SourceRenderer(showsControls: false))
    case .tree: frames(TreeRenderer())
    case .patches: frames(PatchRenderer(options: settings.htmlOptions))
    case .edits: Edits(options: settings.viewOptions)
    }
  }
}
