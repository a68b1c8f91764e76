import MDBytes
import MDRender

/// A row as a paragraph of the text storage.
extension Row {
  var isInStorage: Bool {
    switch content {
    case .codeHeader, .status: body.length > 0 || marker != nil
    default: true
    }
  }

  var markerLength: Int { marker.map { $0.utf16Count + 1 } ?? 0 }
  var paragraphLength: Int { isInStorage ? markerLength + body.length + 1 : 0 }

  private var paragraphRuns: [Run] {
    guard isInStorage else { return [] }
    return (marker.map { [Run($0 + "\t", style: .marker)] } ?? []) + runs.indices.map { body.runs[$0] } + [Run("\n")]
  }

  @inline(__always) private func hasParagraphStyle(of other: Row) -> Bool {
    if hasSameHead(as: other) { return isRightToLeft == other.isRightToLeft }
    guard isInStorage, other.isInStorage else { return false }
    return marker == other.marker && format == other.format
  }

  /// What turns the paragraph of `old`, which lies at `place`, into this row's. Nil if they are the same.
  func edit(replacing old: Row?, at place: Range<Int>) -> Presentation.TextEdit? {
    var range = place
    let added: [Run]
    if let old, hasParagraphStyle(of: old) {
      guard !hasSameBody(as: old) else { return nil }
      let (removedLength, runs) = body.difference(from: old.body)
      range = place.upperBound - 1 - removedLength..<place.upperBound - 1
      added = runs
    } else {
      added = paragraphRuns
    }
    guard !range.isEmpty || !added.isEmpty else { return nil }
    let end = range.upperBound + paragraphLength - place.count
    return Presentation.TextEdit(range: range, runs: added, row: self, newRange: min(range.upperBound, end)..<end)
  }
}
