import MDBytes

/// Finds the texts on which cmark's inline pass takes quadratic time or memory.
enum CostlyText {
  /// Nothing shorter can cost much.
  static let minimumSize = 512

  static func limit<Text: RandomAccessCollection<UInt8>>(exceededBy text: Text, limits: Limits)
    -> Limits.Kind? where Text.Index == Int
  {
    var (patterns, markers, hasAtInWord) = (0, 0, false)
    for index in text.indices {
      switch text[index] {
      // cmark reads a word again for each `@` in it.
      case "@": (patterns, hasAtInWord) = (patterns + (hasAtInWord ? 4 : 1), true)
      case " ", "\n", ",", ";": hasAtInWord = false
      case "<": patterns += text.has("<?", at: index) || text.has("<!", at: index) ? 1 : 0
      case "!": patterns += text.has("![", at: index) ? 4 : 0
      case ".": patterns += text.has("www", at: index - 3) ? 4 : 0
      case "*", "_", "[", "`", "~": markers += 1
      default: break
      }
    }
    if patterns > limits.costlyPatterns { return .costlyPatterns }
    return markers > limits.openSpanSize ? .openMarkers : nil
  }
}
