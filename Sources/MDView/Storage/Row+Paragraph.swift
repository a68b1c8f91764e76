import MDBytes
import MDRender

/// A row as a paragraph of the text storage.
extension Row {
  var isInStorage: Bool {
    switch content {
    case .codeHeader, .status, .delivery: body.length > 0 || marker != nil
    default: true
    }
  }

  var markerLength: Int { marker.map { $0.utf16Count + 1 } ?? 0 }
  var paragraphLength: Int { head.releasedLength ?? (isInStorage ? markerLength + body.length + 1 : 0) }

  private var paragraphRuns: [Run] {
    guard isInStorage else { return [] }
    var all: [Run] = []
    all.reserveCapacity(runs.count + 2)
    if let marker { all.append(Run(marker + "\t", style: .marker)) }
    for run in runs { all.append(run) }
    all.append(Run("\n"))
    return all
  }

  @inline(__always) private func hasParagraphStyle(of other: Row) -> Bool {
    if hasSameHead(as: other) { return isRightToLeft == other.isRightToLeft }
    guard isInStorage, other.isInStorage else { return false }
    return marker == other.marker && format == other.format
  }

  /// What adds runs to the end of the text in the paragraph at `place`.
  @inline(__always) func edit(adding runs: [Run], ofLength length: Int, at place: Range<Int>) -> Presentation.TextEdit {
    let end = place.upperBound - 1
    return Presentation.TextEdit(range: end..<end, runs: runs, row: self, newRange: end..<end + length)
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
