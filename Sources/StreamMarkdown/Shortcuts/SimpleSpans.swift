import MDBytes

/// Reads a leaf's text as cmark's inline pass would, if it holds only words, breaks, escapes, code in single backticks
/// and stars that plainly pair up. Most leaves are such. At anything else it gives way to cmark.
struct SimpleSpans {
  private let text: UnsafeBufferPointer<UInt8>
  private let reader: InlineReader
  private var inlines: [Inline] = []
  /// The length of the open run of stars, and the inlines before it.
  private var opener: (length: Int, outer: [Inline])?
  /// Where the words start that have not been added yet.
  private var start = 0
  private var needsJoining = false

  /// No label in the text may have a definition.
  static func inlines(in text: [UInt8], reader: InlineReader) -> [Inline]? {
    guard reader.depthLimit > 1 else { return nil }
    return text.withUnsafeBufferPointer { text in
      var spans = SimpleSpans(
        text: UnsafeBufferPointer(rebasing: text.droppingLast(while: \.isWhitespace)), reader: reader)
      return spans.read()
    }
  }

  private mutating func read() -> [Inline]? {
    var index = text.findMarkup(from: 0)
    if index < text.count { inlines.reserveCapacity(3) }
    while index < text.count {
      guard let next = step(at: index) else { return nil }
      index = text.findMarkup(from: next)
    }
    guard opener == nil else { return nil }
    addWords(upTo: text.count)
    return needsJoining ? inlines.joiningText() : inlines
  }

  /// Returns where to read on, or nil if cmark has to decide.
  private mutating func step(at index: Int) -> Int? {
    switch text[index] {
    case "*": readStars(at: index)
    case "`": readCode(at: index)
    case "\\": readEscape(at: index)
    case .newline: readBreak(at: index)
    case "$", "^", "[", .tab: index + 1
    case "]": text.has("(", at: index + 1) ? nil : index + 1
    case "&", "<": text.has(" ", at: index + 1) ? index + 1 : nil
    case "_": side(before: index) == .word && side(at: index + 1) == .word ? index + 1 : nil
    default: nil
    }
  }

  private mutating func readStars(at index: Int) -> Int? {
    let end = text.skipping(from: index) { $0 == "*" }
    let (length, before, after) = (end - index, side(before: index), side(at: end))
    if before == .space, after == .space { return end }
    guard length <= 2, length == opener?.length ?? length,
      opener == nil ? after.isFlanked(from: before) : before.isFlanked(from: after)
    else { return nil }
    addWords(upTo: index)
    start = end
    guard let outer = opener.take()?.outer else {
      opener = (length, inlines.take())
      return end
    }
    let content = needsJoining ? inlines.joiningText() : inlines
    inlines = consume outer
    inlines.append(length == 2 ? .strong(content) : .emphasis(content))
    return end
  }

  private mutating func readCode(at index: Int) -> Int? {
    let end = text.find(UInt8(ascii: "`"), .newline, .carriageReturn, from: index + 1)
    let isPadded = text.has(" ", at: index + 1) && text[end - 1] == .space
    guard end > index + 1, text.has("`", at: end), !text.has("`", at: end + 1), !isPadded else { return nil }
    addWords(upTo: index)
    inlines.append(.code(reader.string(UnsafeBufferPointer(rebasing: text[index + 1..<end]))))
    start = end + 1
    return start
  }

  private mutating func readEscape(at index: Int) -> Int? {
    let next = index + 1 < text.count ? text[index + 1] : .newline
    // An escaped `@` still makes an address.
    guard next.isPunctuation else { return next.isLetter ? index + 1 : nil }
    guard next != "@" else { return nil }
    addWords(upTo: index)
    (start, needsJoining) = (index + 1, true)
    return index + 2
  }

  private mutating func readBreak(at index: Int) -> Int {
    addWords(upTo: text[start..<index].droppingLast(while: \.isSpaceOrTab).endIndex)
    inlines.append(text.has("  ", at: index - 2) ? .lineBreak : reader.dialect.softBreak)
    start = text.skipping(from: index + 1, while: \.isSpaceOrTab)
    return start
  }

  private mutating func addWords(upTo end: Int) {
    if reader.append(text: UnsafeBufferPointer(rebasing: text[start..<end]), to: &inlines) { needsJoining = true }
  }
}

extension SimpleSpans {
  /// What stands beside a marker, as far as every release of cmark agrees.
  fileprivate enum Side {
    case space, punctuation, word
    /// Either punctuation or part of a word.
    case symbol
    case unknown

    /// Whether a run between `outside` and this side surely belongs to this side.
    func isFlanked(from outside: Side) -> Bool {
      self == .word || ((self == .punctuation || self == .symbol) && (outside == .space || outside == .punctuation))
    }
  }

  private func side(before index: Int) -> Side {
    guard index > 0 else { return .space }
    let lead = text[..<index].suffix(4).droppingLast(while: \.isContinuation).endIndex - 1
    return lead >= 0 && text.scalar(at: lead).end == index ? side(at: lead) : .unknown
  }

  private func side(at index: Int) -> Side {
    guard index < text.count else { return .space }
    let byte = text[index]
    if byte < 0x80 {
      return byte.isAlphanumeric ? .word : byte.isWhitespace ? .space : byte.isPunctuation ? .punctuation : .unknown
    }
    guard let scalar = text[index...].firstScalar else { return .unknown }
    if scalar.isCommonLetter || Mark.scalars.contains(scalar.value) { return .word }
    return scalar.isWideSpace ? .unknown : .symbol
  }
}
