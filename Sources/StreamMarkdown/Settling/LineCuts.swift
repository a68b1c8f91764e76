import MDBytes

/// Finds the places in a long line where its text might be parsed in two parts with the same result.
enum LineCuts {
  private static let attemptLimit = 5
  /// A word is split only if it is longer than this, as text in a script without spaces is.
  private static let wordLimit = 256

  /// From the end backwards. Each lies before the marker that comes before the one tried last.
  ///
  /// - Parameter splitsMarkers: Whether to split even a run of markers.
  static func candidates(in line: ArraySlice<UInt8>, splitsMarkers: Bool) -> [Int] {
    var cuts: [Int] = []
    var end = line.endIndex - 1
    while cuts.count < attemptLimit, let cut = lastCut(in: line, upTo: end, splitsMarkers: splitsMarkers) {
      cuts.append(cut)
      guard let marker = line[..<cut].lastIndex(where: { $0.isAny(of: "*_~`[<$\\") }) else { break }
      end = marker
    }
    return cuts
  }

  private static func lastCut(in line: ArraySlice<UInt8>, upTo end: Int, splitsMarkers: Bool) -> Int? {
    let floor = line.count / 2
    guard end > floor else { return nil }
    let near = (max(floor, end - wordLimit)...end).reversed()
    if let cut = near.first(where: { line[$0 - 1] == .space && !line[$0].isSpaceOrTab }) { return cut }
    // An address stays whole however long it is, as an embedded image is.
    let word = line[line[..<end].droppingLast { $0 != .space && $0 < 0xE3 }.endIndex..<end]
    guard !["://", "](", "]:", "www."].contains(where: word.contains(text:)) else { return nil }
    return near.first { index in
      guard !line[index].isContinuation, !line[index].isSpaceOrTab, line[index - 1] != "\\" else { return false }
      return splitsMarkers
        || (Neighbor(endOf: line[..<index]) == .otherWord && Neighbor(startOf: line[index...]) == .otherWord)
        || (word.count > wordLimit && !line[index - 1...index].contains { $0.isAny(of: "*_~`!<[]&@") || $0 >= 0x80 })
    }
  }
}
