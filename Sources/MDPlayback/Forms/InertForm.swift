import MDBytes
import MDChat
import MDRender

/// Shows the control characters of another form as symbols. Even trusted HTML must not drive a terminal.
final class InertForm: Form {
  private let base: any Form

  init(_ base: any Form) {
    self.base = base
  }

  func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner { base.begin(turn, into: &output) }

  func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {
    var raw = ByteBuffer()
    base.draw(&reply, at: frame, into: &raw)
    output.append(raw.takeString().withControlsShownByLine)
  }

  func close(into output: inout ByteBuffer) -> Lack? { base.close(into: &output) }
}
