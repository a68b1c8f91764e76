import MDBytes
import MDChat

/// For an answer that is only read through its views and its summary.
package final class SilentForm: Form {
  package init() {}

  package func begin(_ turn: Turn, into output: inout ByteBuffer) -> Manner { .revises }
  package func draw(_ reply: inout Reply, at frame: Frame, into output: inout ByteBuffer) {}
  package func close(into output: inout ByteBuffer) -> Lack? { nil }
}
