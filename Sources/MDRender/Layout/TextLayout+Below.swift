/// What is laid out below the section in hand, for one frame.
extension TextLayout {
  /// The same style and width, on an empty page.
  func anew(isBlank: Bool) -> TextLayout {
    TextLayout(style: style, page: Page(width: page.width, isBlank: isBlank))
  }

  /// All of a section as it stands.
  func rows(of section: Section, after previous: Section?, isBlank: Bool, tableHeight: Int = .max) -> [Row] {
    var driver = FrameDriver(writer: anew(isBlank: isBlank))
    driver.writer.followsStepLine = previous?.isStepLine == true
    var tables = TablePreview(height: tableHeight)
    _ = driver.updateDraft(of: section)
    var page = driver.draft.page
    _ = driver.draft.drawEnd(driver.tail, on: &page, tables: &tables)
    return page.rows
  }
}
