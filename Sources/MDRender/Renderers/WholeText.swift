import MDBytes

/// Gives all the plain or ANSI text so far, with the preview, for a host that paints a screen of its own.
package struct WholeText: Sendable {
  private let options: TextOptions
  private var cursor: SectionCursor<TextLayout>
  private var tables = TablePreview(height: .max)
  /// The rows of what is sealed, and those of the draft that more text will not change.
  private var sealed = ByteBuffer()
  private var drafted = ByteBuffer()
  /// The section that the cursor stands in, and how often late definitions had revised it.
  private var revised = (index: 0, count: 0)

  package init(options: TextOptions) {
    self.options = options
    let layout = TextLayout(style: TextStyle(options), page: Page(width: options.width))
    cursor = SectionCursor(writer: layout, policy: .eager)
  }

  /// The snapshots must be those of a reply that lets go of nothing.
  package mutating func write(_ snapshot: Snapshot, into output: inout ByteBuffer) {
    let sections = snapshot.sections
    let hasLateDefinition = (sections.element(at: revised.index)?.revisionCount ?? 0) != revised.count
    if hasLateDefinition { self = WholeText(options: options) }
    cursor.advance(in: sections, passingPanels: false)
    revised = (cursor.index, sections.element(at: cursor.index)?.revisionCount ?? 0)
    Self.spell(cursor.driver.writer.page.rows.take(), into: &sealed)
    output.append(sealed)
    guard cursor.index < sections.endIndex else { return }
    var isBlank = writeDraft(of: sections[cursor.index], into: &output)
    for index in sections.indices.dropFirst(cursor.index + 1) {
      let rows = cursor.driver.writer.rows(of: sections[index], after: sections[index - 1], isBlank: isBlank)
      Self.spell(rows, into: &output)
      isBlank = isBlank && rows.isEmpty
    }
  }

  /// Returns whether there has been no row at all.
  private mutating func writeDraft(of section: Section, into output: inout ByteBuffer) -> Bool {
    if cursor.driver.updateDraft(of: section) == .restarted { drafted.removeAll() }
    var rows: [Row] = []
    cursor.driver.draft.moveFullRows(to: &rows)
    Self.spell(rows, into: &drafted)
    output.append(drafted)
    var page = cursor.driver.draft.page
    _ = cursor.driver.draft.drawEnd(cursor.driver.tail, on: &page, tables: &tables)
    Self.spell(page.rows, into: &output)
    return page.isBlank
  }

  private static func spell(_ rows: [Row], into output: inout ByteBuffer) {
    for row in rows {
      row.spell(into: &output)
      output.append(text: "\n")
    }
  }
}
