import MDBytes

/// Writes HTML that only appends.
///
/// It is always exact, so it waits at a list that may yet turn loose, and at a `[label]` that may yet become a link.
public struct HTMLRenderer: Renderer {
  public private(set) var written: WrittenBlocks?
  private var cursor = SectionCursor()
  private var writer: HTMLWriter

  public init(options: HTMLOptions = HTMLOptions()) {
    writer = HTMLWriter(options: options)
  }

  /// The text, made safe to stand in an element or a quoted attribute, for a ``BlockReplacement``.
  public static func escape(_ text: String) -> String {
    var markup = Markup()
    markup.add(text: text)
    return String(bytes: markup.bytes.flatMap { $0 == "'" ? Array("&#x27;".utf8) : [$0] })
  }

  public mutating func render(_ snapshot: Snapshot) -> String {
    cursor.advance(in: snapshot.sections, reach: .safe, passingPanels: false, writer: &writer)
    written = cursor.progress(in: snapshot.sections)
    return writer.markup.bytes.takeString()
  }
}
