import MDChat
import MDRender
@_spi(Command) import MDView

typealias Frame = (text: String, written: WrittenBlocks?)
typealias LivePainter = Frames<TerminalPainter>

protocol FrameSource: AnyObject {
  /// - Parameter heldCount: How many more bytes have arrived than the reply has been given.
  func frame(of reply: borrowing Reply, showsReasoning: Bool, heldCount: Int) -> Frame
}

/// Keeps a renderer in one place, so that no frame copies it.
final class Frames<Base: Renderer>: FrameSource {
  @exclusivity(unchecked) var renderer: Base

  init(_ renderer: Base) {
    self.renderer = renderer
  }

  func frame(of reply: borrowing Reply, showsReasoning: Bool, heldCount: Int) -> Frame {
    var snapshot = reply.snapshot(showsReasoning: showsReasoning)
    snapshot.receivedCount += heldCount
    return renderer.frame(of: snapshot)
  }
}

/// Writes the edits for a text storage.
final class Edits: FrameSource {
  @exclusivity(unchecked) private var presentation: Presentation
  @exclusivity(unchecked) private var printer = EditPrinter()

  init(options: Presentation.Options) {
    presentation = Presentation(options: options)
  }

  func frame(of reply: borrowing Reply, showsReasoning: Bool, heldCount: Int) -> Frame {
    let changes = presentation.update(to: reply)
    return (printer.line(for: changes, receivedCount: reply.receivedCount + heldCount, isFinal: reply.isFinal), nil)
  }
}

/// Writes the code that has been picked.
final class Code: FrameSource {
  private let picker: CodePicker?
  private let showsControls: Bool

  init(picker: CodePicker?, showsControls: Bool) {
    self.picker = picker
    self.showsControls = showsControls
  }

  func frame(of reply: borrowing Reply, showsReasoning: Bool, heldCount: Int) -> Frame {
    (picker?.take(showsControls: showsControls) ?? "", nil)
  }
}

extension Renderer {
  /// Reading `written` through the class would copy the renderer.
  fileprivate mutating func frame(of snapshot: Snapshot) -> Frame {
    (render(snapshot), written)
  }
}
