import MDBytes

/// Counts the patterns in a leaf's tokens on which cmark's inline pass takes quadratic time or memory.
struct InlineCost: Sendable {
  /// No shorter text can cost much.
  private static let minimumSize = 512

  private var patternCount = 0
  private var markerCount = 0

  mutating func add(_ token: Range<Int>, of text: Bytes) {
    for index in token {
      switch text[index] {
      // cmark reads a word again for each `@` in it.
      case "@": patternCount += text[..<index].last { $0.isAny(of: "@ \n,;") } == text[index] ? 4 : 1
      case "<" where text.has("<?", at: index) || text.has("<!", at: index): patternCount += 1
      case "!" where text.has("![", at: index), "." where text.has("www", at: index - 3): patternCount += 4
      case "*", "_", "[", "`", "~": markerCount += 1
      default: break
      }
    }
  }

  /// The limit that keeps a text of this size from cmark, if one does.
  func exceededLimit(of limits: Limits, size: Int) -> Limits.Kind? {
    guard size >= Self.minimumSize else { return nil }
    if patternCount > limits.costlyPatterns { return .costlyPatterns }
    return markerCount > limits.openSpanSize ? .openMarkers : nil
  }
}
