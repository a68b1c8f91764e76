import MDBytes
import MDChat
import MDRender

/// A whole HTML page. That of a saved conversation has an index of its prompts, and its calls and reasoning are folded.
final class PageForm: Form {
  private let settings: Settings
  private var opening: String
  private var renderer: HTMLRenderer
  private var showsReasoning = false
  private var isSkipping = false
  private var isInMessage = false
  /// The items of the index, which is written last, so that nothing has to wait for it.
  private var index = ""
  private var anchorCount = 0
  /// Whether the prompt in hand has yet to give its line to the index.
  private var awaitsPrompt = false

  init(settings: Settings, title: String) {
    self.settings = settings
    opening = HTMLPage.opening(title: title, options: settings.htmlOptions)
    renderer = HTMLRenderer(options: settings.htmlOptions)
  }

  func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner {
    output.append(exchange(&opening, with: ""))
    var options = settings.htmlOptions
    options.foldsDetails = turn.saved != nil
    renderer = HTMLRenderer(options: options)
    showsReasoning = settings.showsReasoning(in: turn)
    isSkipping = turn.label != nil
    awaitsPrompt = turn.saved?.isPrompt == true
    guard turn.saved == nil else { return .waitsForDefinitions }
    endMessage(in: &output)
    if let label = turn.label { write(label, into: &output) }
    return .waitsForDefinitions
  }

  func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    guard !isSkipping else { return }
    if awaitsPrompt, !reply.text.isEmpty {
      awaitsPrompt = false
      index += "<li>\(link(saying: Browser.line(of: reply.text)))</li>\n"
    }
    reply.draw(with: &renderer, showsReasoning: showsReasoning, at: frame, into: &output)
  }

  func close(into output: inout ByteBuffer) -> Lack? {
    output.append(opening)
    endMessage(in: &output)
    if !index.isEmpty { output.append("<nav class=\"index\" aria-label=\"Prompts\">\n<ul>\n\(index)</ul>\n</nav>\n") }
    output.append(HTMLPage.closing)
    return nil
  }

  private func write(_ label: Turn.Label, into output: inout ByteBuffer) {
    anchorCount += 1
    switch label {
    case .title(let title):
      output.append(
        "<h1 id=\"m\(anchorCount)\" class=\"title\">\(HTMLRenderer.escape(title.withVisibleControls))</h1>\n")
      index += "<li class=\"title\">\(link(saying: title))</li>\n"
    case .speaker(let saved):
      isInMessage = true
      output.append("<article id=\"m\(anchorCount)\" class=\"\(saved.isPrompt ? "prompt" : "reply")\">\n")
      output.append("<p class=\"speaker\">\(HTMLRenderer.escape(saved.name.withVisibleControls))</p>\n")
    }
  }

  private func link(saying text: String) -> String {
    "<a href=\"#m\(anchorCount)\">\(HTMLRenderer.escape(text.withVisibleControls))</a>"
  }

  private func endMessage(in output: inout ByteBuffer) {
    if exchange(&isInMessage, with: false) { output.append("</article>\n") }
  }
}
