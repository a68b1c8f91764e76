import Bytes

/// Writes HTML that only appends.
///
/// It is always exact, so it waits at a list that may yet turn loose, and at a `[label]` that may yet become a link.
public struct HTMLRenderer: Renderer {
  public private(set) var written: WrittenPart?
  private var cursor = SectionCursor()
  private var writer: HTMLWriter

  public init(options: HTMLOptions = HTMLOptions()) {
    writer = HTMLWriter(options: options)
  }

  public mutating func render(_ snapshot: Snapshot) -> String {
    cursor.advance(in: snapshot.sections, reach: .safe, passingPanels: false, writer: &writer)
    written = cursor.progress(in: snapshot.sections)
    return writer.markup.bytes.takeString()
  }
}
