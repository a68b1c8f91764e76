import Bytes

/// Scans a leaf's text for the spans that are open at its end. It only guesses: cmark parses the outcome.
struct OpenSpans {
  private struct Opener {
    var marker: UInt8
    var range: Range<Int>
    /// Whether it is worth closing. The `*` in `2*3` could open a span, but rarely does.
    var isLikely: Bool
  }

  /// The text from here on waits for more.
  private(set) var end: Int
  /// The opening brackets of unfinished links, in order.
  private(set) var hidden: [Range<Int>] = []
  /// What closes the open spans, innermost first.
  private(set) var closers: [UInt8] = []

  private let text: [UInt8]
  private let isStreaming: Bool
  private let hidesLastMarker: Bool
  private var openers: [Opener] = []
  private var brackets: [Int] = []

  init(in text: [UInt8], mayExtendLastByte: Bool, isStreaming: Bool) {
    self.text = text
    self.isStreaming = isStreaming
    hidesLastMarker = mayExtendLastByte && isStreaming
    end = text.count
    var index = 0
    while index < end { index = scan(at: index) }
    if isStreaming { hideBrackets() }
    closeOpeners()
  }

  /// Returns where to scan next.
  private mutating func scan(at index: Int) -> Int {
    switch text[index] {
    case "\\":
      if index + 1 == text.count, hidesLastMarker { end = index }
      return index + 2
    case "`": return scanCode(at: index)
    case "*", "_", "~": return scanRun(at: index)
    case "[": brackets.append(index)
    case "]": return scanLinkEnd(at: index)
    case ":" where text.has("://", at: index) && brackets.isEmpty:
      // Markers within a bare address are part of it; those at its end are not.
      let address = text[index..<text.skipping(from: index) { !$0.isWhitespace }]
      return max(index + 1, address.droppingLast { $0.isPunctuation }.endIndex)
    case .newline:
      // Nothing waits past its line.
      brackets = []
    default: break
    }
    return index + 1
  }

  private mutating func scanCode(at start: Int) -> Int {
    let contentStart = text.skipping(from: start) { $0 == "`" }
    var index = contentStart
    while index < text.count {
      let run = text.skipping(from: index) { $0 != "`" }
      index = text.skipping(from: run) { $0 == "`" }
      if index - run == contentStart - start { return index }
    }
    // A backtick that found no partner within its line is most likely just a backtick.
    if text[contentStart...].contains(.newline) { return contentStart }
    let content = text[contentStart...].droppingLast { $0 == "`" || $0.isWhitespace }
    if content.isEmpty {
      if hidesLastMarker { end = start }
    } else {
      if isStreaming { end = content.endIndex }
      closers = (content.endIndex < end ? [.space] : []) + text[start..<contentStart]
    }
    return text.count
  }

  private mutating func scanRun(at start: Int) -> Int {
    let marker = text[start]
    let runEnd = text.skipping(from: start) { $0 == marker }
    if hidesLastMarker, text[runEnd...].allSatisfy({ $0.isAny(of: "*_~") }) {
      // The spans that it may close are closed anyway.
      end = start
      return runEnd
    }
    if marker == "~", runEnd - start != 2 { return runEnd }
    let before = Neighbor(endOf: text[..<start])
    let after = Neighbor(startOf: text[runEnd...])
    let leansRight = after != .space && (after != .punctuation || !before.isWord)
    let leansLeft = before != .space && (before != .punctuation || !after.isWord)
    var rest = start..<runEnd
    if leansLeft, marker != "_" || !after.isWord { close(marker, with: &rest) }
    if leansRight, marker != "_" || !before.isWord, !rest.isEmpty {
      let isLikely = before != .asciiWord && (rest.count > 1 || !leansLeft)
      openers.append(Opener(marker: marker, range: rest, isLikely: isLikely))
    }
    return runEnd
  }

  private mutating func close(_ marker: UInt8, with run: inout Range<Int>) {
    while !run.isEmpty, let index = openers.lastIndex(where: { $0.marker == marker }) {
      let used = min(run.count, openers[index].range.count)
      run = run.dropFirst(used)
      openers[index].range = openers[index].range.dropLast(used)
      openers.removeSubrange((openers[index].range.isEmpty ? index : index + 1)...)
    }
  }

  private mutating func scanLinkEnd(at index: Int) -> Int {
    guard let open = brackets.last else { return index + 1 }
    if index + 1 == text.count, hidesLastMarker, isLikelyLink(at: open) {
      end = index
      return index + 1
    }
    guard text.has("(", at: index + 1) else {
      brackets.removeLast()
      return index + 1
    }
    var depth = 0
    for position in index + 1..<text.count {
      depth += text[position] == "(" ? 1 : text[position] == ")" ? -1 : 0
      guard depth == 0 || text[position] == .newline else { continue }
      brackets.removeLast()
      openers.removeAll { $0.range.lowerBound > open }
      return position + 1
    }
    if isStreaming, isLikelyLink(at: open) { end = index }
    return text.count
  }

  /// The bracket of `cells[3]` is not hidden.
  private func isLikelyLink(at bracket: Int) -> Bool {
    bracket == 0 || !(text[bracket - 1].isAlphanumeric || text[bracket - 1].isAny(of: "]_"))
  }

  private mutating func hideBrackets() {
    hidden = brackets.filter(isLikelyLink).map { (text.has("!", at: $0 - 1) ? $0 - 1 : $0)..<$0 + 1 }
  }

  private mutating func closeOpeners() {
    // An opener with nothing visible after it yet waits too.
    while isStreaming {
      end = text[..<end].withoutTrailingSpace.endIndex
      if hidden.last?.upperBound == end {
        end = hidden.removeLast().lowerBound
      } else if openers.last?.range.upperBound == end {
        end = openers.removeLast().range.lowerBound
      } else {
        break
      }
    }
    guard text[..<end].withoutTrailingSpace.endIndex == end else { return }
    for opener in openers.reversed() where opener.isLikely { closers += text[opener.range] }
  }
}
