import MDBytes

/// Rewrites a leaf's text so that cmark's inline pass reads it as the dialect wants.
///
/// One pass from left to right, as cmark's own, so that each rule knows whether it stands in code, math or an address.
struct InlineRules {
  struct Opener {
    var marker: UInt8
    var count: Int
    var index: Int
  }

  let text: [UInt8]
  let rules: Dialect.Rules
  let ending: Ending
  var index = 0
  /// The rewritten text so far is `written`, and then the `copied` stretch of `text`. Most texts need no other copy.
  private var written: [UInt8] = []
  private var copied = 0..<0
  /// Whether the end of the text waits for more, or is part of a node that more text would change.
  var isEndOpen = false
  /// The runs of `*` and `~` that seem to be open.
  var openers: [Opener] = []
  /// Each open tag's name, and where in the output its end is.
  var openTags: [(name: Tag, end: Int)] = []
  var bracketDepth = 0

  static func rewrite(_ text: [UInt8], rules: Dialect.Rules, ending: Ending) -> (text: [UInt8], isEndOpen: Bool) {
    let start = nextStop(in: text, from: 0)
    guard start < text.count else { return (text, false) }
    var scanner = InlineRules(text: text, rules: rules, ending: ending)
    scanner.copy(upTo: start)
    while scanner.index < text.count { scanner.step() }
    scanner.extendOpenTags()
    return (scanner.written.isEmpty && scanner.copied == text.indices ? text : scanner.output, scanner.isEndOpen)
  }

  private init(text: [UInt8], rules: Dialect.Rules, ending: Ending) {
    (self.text, self.rules, self.ending) = (text, rules, ending)
  }

  var output: [UInt8] {
    mutating get {
      flush()
      return written
    }
    _modify {
      flush()
      yield &written
    }
  }

  var isAtLineStart: Bool {
    let before = text[..<index].droppingLast(while: \.isSpaceOrTab)
    return before.isEmpty || before.last == .newline
  }

  func byte(at index: Int) -> UInt8 { text.indices.contains(index) ? text[index] : .newline }

  func isInLastLine(_ index: Int) -> Bool { text.skipping(from: index) { $0 != .newline } == text.count }

  mutating func copy(upTo end: Int) {
    if copied.upperBound != index { flush() }
    copied = (copied.isEmpty ? index : copied.lowerBound)..<end
    index = end
  }

  private mutating func flush() {
    guard !copied.isEmpty else { return }
    if written.isEmpty { written.reserveCapacity(text.count + 16) }
    text.withUnsafeBufferPointer { written += UnsafeBufferPointer(rebasing: $0[copied]) }
    copied = 0..<0
  }

  mutating func escape(upTo end: Int) {
    for byte in text[index..<end] {
      if byte.isPunctuation { output.append("\\") }
      output.append(byte)
    }
    index = end
  }

  /// Leaves the rest out of a preview, until more text says what it is.
  mutating func wait() {
    (index, isEndOpen) = (text.count, true)
  }

  /// The next byte at which a rule may apply.
  private static func nextStop(in text: [UInt8], from start: Int) -> Int {
    text.withUnsafeBufferPointer { text in
      var index = text.findMarkup(from: start)
      while index < text.count, text[index] < .space || text[index] == "@" || text[index] == "^" {
        index = text.findMarkup(from: index + 1)
      }
      return index
    }
  }

  /// Applies the rule for the byte at hand, and goes on to the next stop.
  private mutating func step() {
    let start = index
    switch text[index] {
    case "\\", "$": if rules.contains(.math) { readFormula() }
    case "`": passCode()
    case "*", "_", "~": readMarkers()
    case "<": readAngleBracket()
    case "[": readLabel()
    case "]": passLinkEnd()
    case "&": replaceForgedMark()
    default: readBareAddress()
    }
    if index == start { copy(upTo: index + (text[index] == "\\" && byte(at: index + 1).isPunctuation ? 2 : 1)) }
    copy(upTo: Self.nextStop(in: text, from: index))
  }

  private mutating func passCode() {
    let opener = text.skipping(from: index) { $0 == "`" }
    // The preview closes a span that is open in the last line.
    copy(
      upTo: CodeSpan.end(openedAt: index, in: text) ?? (ending.closesCode && isInLastLine(index) ? text.count : opener))
  }

  private mutating func passLinkEnd() {
    guard bracketDepth > 0 else { return }
    bracketDepth -= 1
    switch LinkTarget(at: index + 1, in: text) {
    case .closed(let end): pass(target: index..<end)
    case .open where ending.isLineOpen: pass(target: index..<text.count)
    default: break
    }
  }

  /// cmark may yet refuse the target, so one with a backtick or an entity is read like any text.
  private mutating func pass(target: Range<Int>) {
    guard !text[target].holds("`"), !text[target].contains(text: "&#") else { return }
    copy(upTo: target.upperBound)
  }

  /// An entity could spell a ``Mark``.
  private mutating func replaceForgedMark() {
    guard text.has("&#", at: index) else { return }
    let isHex = byte(at: index + 2) | 0x20 == "x"
    let start = index + (isHex ? 3 : 2)
    let end = text.skipping(from: start) { $0.hexValue != nil }
    guard text.has(";", at: end), let value = UInt32(String(bytes: text[start..<end]), radix: isHex ? 16 : 10),
      Mark.scalars.contains(value)
    else { return }
    output += "\u{FFFD}".utf8
    index = end + 1
  }
}
