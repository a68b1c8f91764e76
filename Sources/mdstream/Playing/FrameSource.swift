import MDBytes
import MDChat
import MDRender
import MDView

typealias LivePainter = Frames<TerminalPainter>

/// Makes one form of output.
protocol FrameSource: AnyObject {
  /// Adds what follows the earlier frames, and lets the reply forget what will not be needed again.
  ///
  /// - Parameter heldCount: How many more bytes have arrived than the reply has been given.
  func draw(_ reply: inout Reply, heldCount: Int, into output: inout ByteBuffer)
}

/// Keeps a renderer in one place, so that no frame copies it.
final class Frames<Base: ByteRenderer>: FrameSource {
  @exclusivity(unchecked) var renderer: Base
  private let showsReasoning: Bool

  init(_ renderer: Base, showsReasoning: Bool) {
    self.renderer = renderer
    self.showsReasoning = showsReasoning
  }

  func draw(_ reply: inout Reply, heldCount: Int, into output: inout ByteBuffer) {
    reply.draw(with: &renderer, showsReasoning: showsReasoning, heldCount: heldCount, into: &output)
  }
}

/// Writes the edits for a text storage.
final class Edits: FrameSource {
  @exclusivity(unchecked) private var presentation: Presentation
  @exclusivity(unchecked) private var printer = EditPrinter()

  init(options: Presentation.Options) {
    presentation = Presentation(options: options)
  }

  func draw(_ reply: inout Reply, heldCount: Int, into output: inout ByteBuffer) {
    let changes = presentation.update(to: reply)
    printer.print(changes, receivedCount: reply.receivedCount + heldCount, isFinal: reply.isFinal, into: &output)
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

  func draw(_ reply: inout Reply, heldCount: Int, into output: inout ByteBuffer) {
    output.append(picker?.take(showsControls: showsControls) ?? "")
    reply.releaseCompleteParts()
  }
}
