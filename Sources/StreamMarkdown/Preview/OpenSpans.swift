import MDBytes

/// Scans a leaf's text for the spans that are open at its end. It only guesses: cmark parses the outcome.
struct OpenSpans {
  private struct Opener {
    var marker: UInt8
    var range: Range<Int>
    /// Whether it is worth closing. The `*` in `2*3` could open a span, but rarely does.
    var isLikely: Bool
  }

  /// How much of what may be an entity or a run of markers waits.
  private static let waitLimit = 32
  /// Only the innermost few are closed, and looking no further keeps the scan linear.
  private static let openerLimit = 16

  /// The text from here on waits for more.
  private(set) var end: Int
  /// The opening brackets of unfinished links, in order.
  private(set) var hidden: [Range<Int>] = []
  /// Where a bare address starts that is still being typed, and so is no link yet.
  private(set) var addressStart: Int?
  /// What closes the open spans, innermost first.
  private(set) var closers: [UInt8] = []

  private let text: [UInt8]
  private let ending: Ending
  private var openers: [Opener] = []
  private var brackets: [Int] = []
  /// Whether the last bracket's address has begun.
  private var isLinkCertain = false

  init(in text: [UInt8], ending: Ending) {
    self.text = text
    self.ending = ending
    end = text.count
    var index = 0
    text.withUnsafeBufferPointer { bytes in
      while index < end {
        // A `!` matters only as the last byte.
        index = max(index, min(bytes.findMarkup(from: index), bytes.count - 1))
        index = scan(at: index)
      }
    }
    if ending.isLineOpen { hideBrackets() }
    closeOpeners()
  }

  /// Returns where to scan next.
  private mutating func scan(at index: Int) -> Int {
    switch text[index] {
    case "\\":
      // Before a line end it is a break, if the paragraph goes on.
      if index + 1 == text.count, ending == .inWord || ending == .afterLine { end = index }
      return index + 2
    case "`": return scanCode(at: index)
    case "*", "_", "~": return scanRun(at: index)
    case "[": brackets.append(index)
    case "]": return scanLinkEnd(at: index)
    case "<": return scanAngleBracket(at: index)
    case "&" where ending == .inWord && text.count - index < Self.waitLimit:
      if text[(index + 1)...].allSatisfy({ $0.isAlphanumeric || $0 == "#" }) { end = index }
    case "!" where ending == .inWord && index + 1 == text.count:
      if index == 0 || text[index - 1].isWhitespace || text[index - 1] == "[" { end = index }
    case ":", ".": if brackets.isEmpty, BareAddress.continues(at: index, in: text) { return scanAddress(at: index) }
    // Nothing waits past its line.
    case .newline: brackets = []
    default: break
    }
    return index + 1
  }

  private mutating func scanAngleBracket(at start: Int) -> Int {
    let word = text[(start + 1)...].prefix { !$0.isWhitespace && $0 != "<" && $0 != ">" }
    if text.has(">", at: word.endIndex), BareAddress.isAutolink(word) { return word.endIndex }
    if ending == .inWord, word.endIndex == text.count, AngleBracket.mayBeTag(word) { end = start }
    return start + 1
  }

  /// Markers within a bare address are part of it; those at its end are not.
  private mutating func scanAddress(at index: Int) -> Int {
    let address = text[index..<text.skipping(from: index) { !$0.isWhitespace && $0 != "<" }]
    if ending == .inWord, address.endIndex == text.count { addressStart = index }
    return max(index + 1, address.droppingLast { $0.isAny(of: "*_~.,:?!") }.endIndex)
  }

  private mutating func scanCode(at start: Int) -> Int {
    if let end = CodeSpan.end(openedAt: start, in: text) { return end }
    let contentStart = text.skipping(from: start) { $0 == "`" }
    guard ending.closesCode, !text[contentStart...].contains(.newline) else { return contentStart }
    let content = text[contentStart...].droppingLast { $0 == "`" || $0.isWhitespace }
    if content.isEmpty {
      if ending.isLineOpen { end = start }
    } else {
      if ending.isStreaming { end = content.endIndex }
      // cmark drops a space at each end of code only if there is one at both.
      closers = (content.endIndex < end || content.first == .space ? [.space] : []) + text[start..<contentStart]
    }
    return text.count
  }

  private mutating func scanRun(at start: Int) -> Int {
    let marker = text[start]
    let runEnd = text.skipping(from: start) { $0 == marker }
    if ending == .inWord, text[runEnd...].prefix(Self.waitLimit).allSatisfy({ $0.isAny(of: "*_~") }),
      text.count - start <= Self.waitLimit
    {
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
    if leansRight, marker != "_" || !before.isWord, !rest.isEmpty, rest.count <= 4 {
      if openers.count == Self.openerLimit { openers.removeFirst() }
      openers.append(
        Opener(marker: marker, range: rest, isLikely: isLikely(rest, before: before, leansLeft: leansLeft)))
    }
    return runEnd
  }

  private func isLikely(_ run: Range<Int>, before: Neighbor, leansLeft: Bool) -> Bool {
    let previous = run.lowerBound > 0 ? text[run.lowerBound - 1] : .space
    if text[run.lowerBound] == "_" {
      // Far more names start with an underscore than emphasis does.
      let rest = text[run.upperBound...]
      let word = rest.prefix(Self.waitLimit).prefix { !$0.isWhitespace }.droppingLast { $0.isAny(of: "_,.:;!?") }
      return (previous.isWhitespace || previous.isAny(of: "*~>(\"")) && !leansLeft
        && !word.contains { $0.isAny(of: "_([.=") }
        && ending != .afterLine && !rest.contains(.newline)
    }
    guard before == .asciiWord else {
      return run.count > 1 || !leansLeft || (before == .punctuation && previous >= 0x80)
    }
    return run.count == 2 && text[run.upperBound].isLetter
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
    if index + 1 == text.count, ending == .inWord, isLikelyLink(at: open) {
      end = index
      return index + 1
    }
    switch LinkTarget(at: index + 1, in: text) {
    case .open where ending.isLineOpen:
      // `cells[3](` is shown as it is, until what follows is plainly an address.
      if isLikelyLink(at: open) || text[index...].contains(text: "://") { (end, isLinkCertain) = (index, true) }
      if end == index { return text.count }
    case .closed(let end):
      brackets.removeLast()
      openers.removeAll { $0.range.lowerBound > open }
      return end
    default: break
    }
    brackets.removeLast()
    return index + 1
  }

  /// The bracket of `cells[3]` is not hidden.
  private func isLikelyLink(at bracket: Int) -> Bool {
    bracket == 0 || !(text[bracket - 1].isAlphanumeric || text[bracket - 1].isAny(of: "]_"))
  }

  private mutating func hideBrackets() {
    // A number is more often a citation than a label, so it waits with its bracket.
    if let last = brackets.last, ending == .inWord, !isLinkCertain, isLikelyLink(at: last), end - last < 5,
      text[last + 1..<end].allSatisfy(\.isDigit)
    {
      end = last + 1
    }
    hidden = brackets.suffix(Self.openerLimit).filter { isLikelyLink(at: $0) || (isLinkCertain && $0 == brackets.last) }
      .map {
        (text.has("!", at: $0 - 1) ? $0 - 1 : $0)..<$0 + 1
      }
  }

  private mutating func closeOpeners() {
    // An opener with nothing visible after it yet waits too.
    while ending.isStreaming {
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
