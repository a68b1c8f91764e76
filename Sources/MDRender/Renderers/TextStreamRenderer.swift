import MDBytes

/// Writes plain or ANSI text for a pipe or a file. It only appends, and writes each row as soon as it is safe.
///
/// Give it a stream whose definitions are `.laterText`, or it waits at each `[label]` that might become a link.
public struct TextStreamRenderer: Renderer {
  public private(set) var written: WrittenBlocks?
  private var cursor = SectionCursor()
  private var layout: TextLayout

  public init(options: TextOptions = TextOptions()) {
    layout = TextLayout(options: options)
  }

  public mutating func render(_ snapshot: Snapshot) -> String {
    cursor.advance(in: snapshot.sections, reach: .safe, passingPanels: true, writer: &layout)
    written = cursor.progress(in: snapshot.sections)
    return layout.page.rows.take()
  }
}
