import MDChat
import MDRender
import MDView

typealias LivePainter = Frames<TerminalPainter>

protocol FrameSource: AnyObject {
  func render(_ snapshot: Snapshot, of reply: borrowing Reply) -> (text: String, written: WrittenBlocks?)
}

/// Keeps a renderer in one place, so that no frame copies it.
final class Frames<Base: Renderer>: FrameSource {
  @exclusivity(unchecked) var renderer: Base

  init(_ renderer: Base) {
    self.renderer = renderer
  }

  func render(_ snapshot: Snapshot, of reply: borrowing Reply) -> (text: String, written: WrittenBlocks?) {
    renderer.frame(of: snapshot)
  }
}

/// Writes the edits for a text storage, which come from the reply itself.
final class Edits: FrameSource {
  @exclusivity(unchecked) private var presentation: Presentation

  init(options: Presentation.Options) {
    presentation = Presentation(options: options)
  }

  func render(_ snapshot: Snapshot, of reply: borrowing Reply) -> (text: String, written: WrittenBlocks?) {
    (presentation.update(to: reply).json(receivedCount: snapshot.receivedCount, isFinal: snapshot.isFinal), nil)
  }
}

extension Renderer {
  /// Reading `written` through the class would copy the renderer.
  fileprivate mutating func frame(of snapshot: Snapshot) -> (text: String, written: WrittenBlocks?) {
    (render(snapshot), written)
  }
}
