import MDBytes
import MDChat
import MDRender

/// Makes one form of output.
protocol FrameSource: AnyObject {
  /// Adds what follows the earlier frames, and lets the reply forget what will not be needed again.
  func draw(_ reply: inout Reply, into output: inout ByteBuffer)
}

/// Keeps a renderer in one place, so that no frame copies it.
final class Frames<Base: ByteRenderer>: FrameSource {
  @exclusivity(unchecked) var renderer: Base
  private let showsReasoning: Bool

  init(_ renderer: Base, showsReasoning: Bool) {
    self.renderer = renderer
    self.showsReasoning = showsReasoning
  }

  func draw(_ reply: inout Reply, into output: inout ByteBuffer) {
    reply.draw(with: &renderer, showsReasoning: showsReasoning, into: &output)
  }
}
