import MDBytes

/// Writes plain or ANSI text for a pipe or a file. It only appends, and writes each row as soon as it is safe.
///
/// Give it a stream whose definitions are `.laterText`, or it waits at each `[label]` that might become a link.
public struct TextStreamRenderer: Renderer, ByteRenderer {
  private var cursor: SectionCursor<TextLayout>

  /// A renderer for one answer.
  public init(options: TextOptions = TextOptions()) {
    let page = Page(width: options.width)
    cursor = SectionCursor(writer: TextLayout(style: TextStyle(options), page: page), policy: .waiting)
  }

  /// The blocks that it will not need again.
  public var written: WrittenBlocks? { cursor.written }
  package var work: Int { cursor.driver.work }

  /// Returns what to write after the output of the earlier calls.
  public mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func take(_ frame: GrowthFrame, into output: inout ByteBuffer) -> Bool {
    cursor.driver.hasWrittenSealed(before: frame)
  }

  package mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    cursor.driver.writer.page.spelled = exchange(&output, with: ByteBuffer())
    cursor.advance(in: snapshot.sections, passingPanels: true)
    output = cursor.driver.writer.page.spelled.take() ?? output
  }
}
