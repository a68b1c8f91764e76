@_spi(Command) import MDChat
import MDRender

/// Makes one form of output.
protocol FrameSource: AnyObject {
  /// Returns what follows the earlier frames, and lets the reply forget what will not be needed again.
  func frame(of reply: inout Reply) -> String
}

/// Keeps a renderer in one place, so that no frame copies it.
final class Frames<Base: Renderer>: FrameSource {
  var renderer: Base
  private let showsReasoning: Bool

  init(_ renderer: Base, showsReasoning: Bool) {
    self.renderer = renderer
    self.showsReasoning = showsReasoning
  }

  func frame(of reply: inout Reply) -> String {
    let text = renderer.render(reply.snapshot(showsReasoning: showsReasoning))
    if let written = renderer.written { reply.release(written) }
    reply.releaseCompleteParts()
    return text
  }
}
