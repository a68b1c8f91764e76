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
    return (marker.map { [Run($0 + "\t", style: .marker)] } ?? []) + runs + [Run("\n")]
  }

  private func hasParagraphStyle(of other: Row, format: Presentation.Format) -> Bool {
    if hasSameHead(as: other) { return isRightToLeft == other.isRightToLeft }
    return isInStorage && other.isInStorage && marker == other.marker && format == other.format
  }

  /// What turns the paragraph of `old`, which lies at `place`, into this row's. Nil if they are the same.
  func edit(replacing old: Row?, at place: Range<Int>) -> Presentation.TextEdit? {
    let format = format
    var range = place
    let added: [Run]
    if let old, hasParagraphStyle(of: old, format: format) {
      guard !hasSameBody(as: old) else { return nil }
      let (removedLength, runs) = body.difference(from: old.body)
      range = place.upperBound - 1 - removedLength..<place.upperBound - 1
      added = runs
    } else {
      added = paragraphRuns
    }
    guard !range.isEmpty || !added.isEmpty else { return nil }
    let end = range.lowerBound + added.reduce(0) { $0 + $1.text.utf16Count }
    return Presentation.TextEdit(range: range, runs: added, format: format, newRange: min(range.upperBound, end)..<end)
  }
}

extension RowText {
  /// How much must go from the end of `old`, and what must be added then.
  fileprivate func difference(from old: RowText) -> (removedLength: Int, added: [Run]) {
    let commonEnd = min(runs.endIndex, old.runs.endIndex)
    var first = runs.sharedEnd(with: old.runs)
    while first < commonEnd, runs[first] == old.runs[first] { first += 1 }
    var added = (first..<runs.endIndex).map { runs[$0] }
    var keptLength = length - added.reduce(0) { $0 + $1.text.utf16Count }
    if first < commonEnd, added[0].hasAttributes(of: old.runs[first]) {
      let rest = added[0].text.difference(atEndOf: old.runs[first].text).added
      keptLength += added[0].text.utf16Count - rest.utf16Count
      if rest.isEmpty { added.removeFirst() } else { added[0].text = rest }
    }
    return (old.length - keptLength, added)
  }
}
