import MDBytes
import MDChat
import MDView

/// The edits for a text storage, in which each turn follows the one before.
final class EditForm: Form {
  @exclusivity(unchecked) private var presentation: Presentation
  @exclusivity(unchecked) private var printer = EditPrinter()

  init(options: Presentation.Options) {
    presentation = Presentation(options: options)
  }

  func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner {
    printer = EditPrinter(start: printer.start + presentation.textRange(ofRows: presentation.rows.indices).count)
    presentation = Presentation(options: presentation.options)
    return .revises
  }

  func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    let changes = presentation.update(to: reply)
    printer.print(changes, receivedCount: reply.receivedCount + frame.heldCount, isFinal: reply.isFinal, into: &output)
    if frame.mayRelease { presentation.release(&reply) }
  }

  func close(into output: inout ByteBuffer) -> Lack? { nil }
}
