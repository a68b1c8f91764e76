import MDChat
@_spi(Command) import MDView

/// Writes the edits for a text storage.
final class Edits: FrameSource {
  private var presentation: Presentation
  private var printer = EditPrinter()

  init(options: Presentation.Options) {
    presentation = Presentation(options: options)
  }

  func frame(of reply: inout Reply) -> String {
    let changes = presentation.update(to: reply)
    return printer.line(for: changes, receivedCount: reply.receivedCount, isFinal: reply.isFinal)
  }
}
