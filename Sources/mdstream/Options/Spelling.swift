extension String {
  /// The candidate that this is most likely a slip for, if any is close.
  func nearest(in candidates: [String]) -> String? {
    let typed = Array(lowercased().drop { $0 == "-" })
    let scored = candidates.map { candidate in
      let word = Array(candidate.drop { $0 == "-" })
      return (candidate, !typed.isEmpty && word.starts(with: typed) ? 1 : Self.editDistance(typed, word))
    }
    return scored.filter { $0.1 <= (typed.count + 1) / 2 }.min { $0.1 < $1.1 }?.0
  }

  private static func editDistance(_ left: [Character], _ right: [Character]) -> Int {
    var row = Array(0...right.count)
    for (index, character) in left.enumerated() {
      var next = [index + 1]
      for column in right.indices {
        next.append(
          Swift.min(row[column] + (character == right[column] ? 0 : 1), row[column + 1] + 1, next[column] + 1))
      }
      row = next
    }
    return row[right.count]
  }
}
