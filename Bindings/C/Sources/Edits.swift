import MDBytes
import MDChat
import MDView

/// Writes the edits for a text storage.
final class Edits: FrameSource {
  private var presentation: Presentation
  private var printer = EditPrinter()

  init(options: Presentation.Options) {
    presentation = Presentation(options: options)
  }

  func draw(_ reply: inout Reply, into output: inout ByteBuffer) {
    let changes = presentation.update(to: reply)
    printer.print(changes, receivedCount: reply.receivedCount, isFinal: reply.isFinal, into: &output)
  }
}
