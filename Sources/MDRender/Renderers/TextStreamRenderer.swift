import MDBytes

/// Writes plain or ANSI text for a pipe or a file. It only appends, and writes each row as soon as it is safe.
///
/// Give it a stream whose definitions are `.laterText`, or it waits at each `[label]` that might become a link.
public struct TextStreamRenderer: Renderer {
  private var cursor: SectionCursor<TextLayout>
  private var output = ByteBuffer()

  public init(options: TextOptions = TextOptions()) {
    let layout = TextLayout(style: TextStyle(options), page: Page(width: options.width))
    cursor = SectionCursor(writer: layout, policy: .waiting)
  }

  public var written: WrittenBlocks? { cursor.written }
  package var work: Int { cursor.driver.work }

  public mutating func render(_ snapshot: Snapshot) -> String {
    cursor.advance(in: snapshot.sections, passingPanels: true)
    for row in cursor.driver.writer.page.rows.take() {
      row.spell(into: &output)
      output.append(.newline)
    }
    return output.takeString()
  }
}
