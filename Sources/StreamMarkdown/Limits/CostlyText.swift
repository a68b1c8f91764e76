import MDBytes

/// Finds the texts on which cmark's inline pass takes quadratic time or memory.
enum CostlyText {
  /// Nothing shorter can cost much.
  static let minimumSize = 512

  static func limit<Text: RandomAccessCollection<UInt8>>(exceededBy text: Text, limits: Limits)
    -> Limits.Kind? where Text.Index == Int
  {
    var (patterns, markers) = (0, 0)
    for index in text.indices {
      switch text[index] {
      case "@": patterns += 1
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
