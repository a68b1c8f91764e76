import MDBytes
import StreamMarkdown

/// Shows an answer live on a terminal.
///
/// Finished rows are written once and belong to the scrollback. Below them a live region, always shorter than the
/// screen, is repainted by difference. The cursor must start at column 0, and nothing else may write in between.
public struct TerminalPainter: Renderer {
  public private(set) var written: WrittenBlocks?
  /// A word to show, quietly, below the answer, such as `thinking`. It leaves no trace.
  public var status: String?

  /// Turn this off while something else may write to the terminal, as in a background job. Only finished rows show.
  public var showsPreview = true { didSet { shownVersion = nil } }

  private let fixedWidth: Int?
  private var cursor = SectionCursor()
  private var layout: TextLayout
  private var region: LiveRegion
  private var shownVersion: Version?

  /// For a screen of this size.
  public init(columns: Int, rows: Int, options: TextOptions = TextOptions(colors: .ansi16)) {
    fixedWidth = options.width
    layout = TextLayout(options: options)
    region = LiveRegion(columns: columns, rows: rows)
    layout.page.width = fixedWidth ?? region.columns
  }

  /// Applies a new screen size to the live region and to what follows.
  public mutating func resize(columns: Int, rows: Int) {
    shownVersion = nil
    region.resize(columns: columns, rows: rows)
    layout.page.width = fixedWidth ?? region.columns
  }

  /// Returns what erases the live region, before something else writes to the terminal. The next frame draws it anew.
  public mutating func clear() -> String {
    shownVersion = nil
    return region.paint(finished: [], live: [])
  }

  public mutating func render(_ snapshot: Snapshot) -> String {
    let sections = snapshot.sections
    let version = Version(of: snapshot, status: showsPreview ? status : nil)
    guard version == nil || version != shownVersion else { return "" }
    shownVersion = version
    cursor.advance(in: sections, reach: .safe, passingPanels: !showsPreview, writer: &layout)
    var finished = layout.page.rows.takeBytes()
    var live = showsPreview ? preview(of: snapshot) : []
    // A panel stays in its place while all that follows it fits the screen.
    if cursor.isHeldByPanel(in: sections), !region.fits(live) {
      cursor.advance(in: sections, reach: .safe, passingPanels: true, writer: &layout)
      finished += layout.page.rows.takeBytes()
      live = preview(of: snapshot)
    }
    written = cursor.progress(in: sections)
    return region.paint(finished: finished, live: live)
  }

  private func preview(of snapshot: Snapshot) -> [UInt8] {
    var (cursor, layout) = (cursor, layout)
    layout.previewHeight = region.height
    layout.page.rows.reserveRoom(for: region.lastLive.count + region.columns)
    cursor.advance(in: snapshot.sections, reach: .preview, passingPanels: false, writer: &layout)
    for index in cursor.putOff {
      var fuller = layout
      SectionCursor.write(snapshot.sections[index], with: &fuller)
      if region.fits(fuller.page.rows.contents) { layout = fuller }
    }
    if let status, !snapshot.isFinal {
      layout.page.requestGap()
      layout.page.addText(status + layout.style.glyphs.ellipsis, look: layout.style[.note])
    }
    return layout.page.rows.contents
  }
}

/// Tells that a frame would be the same as the last, as it is while bytes wait or a very long line has no new preview.
private struct Version: Equatable {
  let sectionCount: Int
  let blockCount: Int
  let revision: Int
  let revisionCount: Int

  /// Nil unless all that can have changed is the text of the last section.
  init?(of snapshot: Snapshot, status: String?) {
    let sections = snapshot.sections
    let index = sections.endIndex - 1
    guard status == nil, index >= 0,
      (min(index, sections.sealedEndIndex)..<index).allSatisfy({ sections[$0].isComplete })
    else { return nil }
    let last = sections[index]
    guard last.onlyGrows, !last.isComplete, let block = last.blocks.last else { return nil }
    (sectionCount, blockCount) = (sections.endIndex, last.blocks.endIndex)
    (revision, revisionCount) = (block.revision, last.revisionCount)
  }
}
