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
      let (removedLength, runs) = difference(from: old)
      range = place.upperBound - 1 - removedLength..<place.upperBound - 1
      added = runs
    } else {
      added = paragraphRuns
    }
    guard !range.isEmpty || !added.isEmpty else { return nil }
    let end = range.upperBound + paragraphLength - place.count
    return Presentation.TextEdit(range: range, runs: added, row: self, newRange: min(range.upperBound, end)..<end)
  }

  /// How much must go from the end of the text of `old`, and what must be added then.
  private func difference(from old: Row) -> (removedLength: Int, added: [Run]) {
    var added: [Run] = []
    var addedLength = 0
    var hasDiffered = false
    let runs = body.runs
    let oldRuns = old.body.runs
    for index in runs.sharedEnd(with: oldRuns)..<runs.endIndex {
      var run = runs[index]
      if !hasDiffered, index < oldRuns.endIndex {
        let oldRun = oldRuns[index]
        let keptCount = run.hasAttributes(of: oldRun) ? run.text.commonPrefixCount(with: oldRun.text) : 0
        hasDiffered = keptCount < run.text.utf8.count || keptCount < oldRun.text.utf8.count
        guard keptCount < run.text.utf8.count else { continue }
        if keptCount > 0 { run.text = run.text.withBytes { String(bytes: $0.part(keptCount...)) } }
      }
      addedLength += run.text.utf16Count
      added.append(run)
    }
    return (old.body.length - body.length + addedLength, added)
  }
}
