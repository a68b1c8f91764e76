import MDBytes

/// Writes HTML that only appends.
///
/// It is always exact, so it waits at a list that may yet turn loose, and at a `[label]` that may yet become a link.
public struct HTMLRenderer: Renderer, ByteRenderer {
  private var cursor: SectionCursor<HTMLWriter>

  /// A renderer for one answer.
  public init(options: HTMLOptions = HTMLOptions()) {
    cursor = SectionCursor(writer: HTMLWriter(options: Boxed(wrappedValue: options)), policy: .waiting)
  }

  /// The blocks that it will not need again.
  public var written: WrittenBlocks? { cursor.written }
  package var work: Int { cursor.driver.work }

  /// The text, made safe to stand in an element or a quoted attribute, for a ``BlockReplacement``.
  public static func escape(_ text: String) -> String {
    var markup = Markup()
    markup.add(text: text)
    return String(bytes: markup.takeString().utf8.flatMap { $0 == "'" ? Array("&#x27;".utf8) : [$0] })
  }

  /// Returns what to write after the output of the earlier calls.
  public mutating func render(_ snapshot: Snapshot) -> String { text(of: snapshot) }

  package mutating func take(_ frame: GrowthFrame, into output: inout ByteBuffer) -> Bool {
    cursor.driver.hasWrittenSealed(before: frame)
  }

  package mutating func render(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    cursor.driver.writer.markup.start(writingInto: &output)
    cursor.advance(in: snapshot.sections, passingPanels: false)
    cursor.driver.writer.markup.stop(writingInto: &output)
  }
}
