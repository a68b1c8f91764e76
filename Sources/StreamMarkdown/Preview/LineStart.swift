import Bytes

/// Decides whether an unfinished line is still only markers, which wait for the byte that says what they are.
enum LineStart {
  /// What the complete lines left open.
  enum Context {
    case text
    case fence(isNested: Bool)
  }

  /// cmark reads a longer number as text.
  private static let digitLimit = 9

  static func isUndecided(_ line: ArraySlice<UInt8>, in context: Context) -> Bool {
    if case .fence(let isNested) = context {
      let text = line.drop { $0.isSpaceOrTab || (isNested && $0 == ">") }.droppingLast(while: \.isSpaceOrTab)
      if text.allSatisfy({ $0 == "`" || $0 == "~" }) { return true }
      // A line that lacks its containers' prefixes ends the fence, and may start anything.
      if !isNested { return false }
    }
    let rest = line[afterContainerMarkers(in: line)...]
    return rest.allSatisfy { $0.isAny(of: "-=_*+#~`|: \t") } || isNumber(rest) || isFenceOpener(rest)
      || (rest.startIndex > line.startIndex && isTaskBox(rest))
  }

  private static func afterContainerMarkers(in line: ArraySlice<UInt8>) -> Int {
    var start = line.startIndex
    while true {
      start = line.skipping(from: start) { $0.isSpaceOrTab || $0 == ">" }
      let marker = line.skipping(from: start, while: \.isDigit)
      guard marker + 1 < line.endIndex, marker - start <= digitLimit, line[marker + 1].isSpaceOrTab,
        line[marker].isAny(of: marker == start ? "-+*" : ".)")
      else { return start }
      start = marker + 1
    }
  }

  private static func isNumber(_ text: ArraySlice<UInt8>) -> Bool {
    let digits = text.last?.isAny(of: ".)") == true ? text.dropLast() : text
    return !digits.isEmpty && digits.count <= digitLimit && digits.allSatisfy(\.isDigit)
  }

  /// A code block appears once, with its whole language.
  private static func isFenceOpener(_ text: ArraySlice<UInt8>) -> Bool {
    text.has("~~~", at: text.startIndex)
      || (text.has("```", at: text.startIndex) && !text.drop { $0 == "`" }.contains { $0 == "`" })
  }

  private static func isTaskBox(_ text: ArraySlice<UInt8>) -> Bool {
    ["[ ]", "[x]", "[X]"].contains { $0.utf8.starts(with: text) }
  }
}
