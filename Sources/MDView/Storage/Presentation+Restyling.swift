import MDBytes
import MDRender

extension Presentation {
  /// Visits all of the text storage in order, with UTF-16 offsets, so that a new theme can be set on it in place.
  public func forEachRun(_ visit: (Run, Format, Range<Int>) -> Void) {
    var offset = 0
    for row in rows {
      let format = row.format
      for run in row.edit(replacing: nil, at: offset..<offset)?.runs ?? [] {
        let end = offset + run.text.utf16Count
        visit(run, format, offset..<end)
        offset = end
      }
    }
  }
}
