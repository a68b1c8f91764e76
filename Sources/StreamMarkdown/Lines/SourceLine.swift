import MDBytes

/// A line on its way to cmark. Rules may edit it, and its place then maps each column back to the source.
struct SourceLine: Sendable {
  /// What a ``Claim`` has made of it.
  enum Standing {
    case free
    /// It is code, or a made-up fence, and no rule sees it.
    case claimed
    /// It has been held and let go, and starts no claim again.
    case released
  }

  var text: [UInt8] = []
  var place = Place(offset: 0, end: 0)
  /// How many times rules have replaced the lines that it comes from.
  var replacementCount = 0
  /// The columns that a rule has taken from its indent.
  var surplusIndent = 0
  /// Whether a rule has given it its indent, so that no other may move it.
  var isIndentFinal = false
  var standing = Standing.free
  /// Whether it is the markdown for some HTML, and so is not read as HTML again.
  var isMade = false
  /// The rules that its bytes trigger, once it has been searched for them.
  var heldRules: LineGrammar.RuleSet?

  /// Keeps rules from replacing each other's lines for ever.
  static let replacementLimit = 4

  var isBlank: Bool { text.allSatisfy { $0.isAny(of: " \t>") } }

  /// Becomes another line, and keeps its memory.
  mutating func reset(to bytes: Bytes, at place: Place) {
    text.removeAll(keepingCapacity: true)
    text += bytes
    self.place = place
    surplusIndent = 0
    isIndentFinal = false
    standing = .free
    isMade = false
    heldRules = nil
  }

  /// Turns each NUL and each invalid sequence into U+FFFD.
  mutating func repair() {
    let repaired = Array(String(bytes: text.map { $0 == 0 ? 0xFF : $0 }).utf8)
    guard repaired != text else { return }
    let start = zip(text, repaired).prefix { $0 == $1 }.count { _ in true }
    let kept = zip(text[start...].reversed(), repaired[start...].reversed()).prefix { $0 == $1 }.count { _ in true }
    replace(start..<text.count - kept, with: repaired[start..<repaired.count - kept])
  }

  mutating func insert(_ bytes: some Collection<UInt8>, at index: Int) {
    replace(index..<index, with: bytes)
  }

  mutating func indent(by count: Int, at index: Int) {
    insert(repeatElement(0x20, count: count), at: index)
  }

  mutating func replace(_ range: Range<Int>, with bytes: some Collection<UInt8>) {
    text.replaceSubrange(range, with: bytes)
    heldRules = nil
    place.edits.append(Place.Edit(start: range.lowerBound, oldCount: range.count, newCount: bytes.count))
  }

  /// Drops its end, which then belongs to no block.
  mutating func truncate(at index: Int) {
    text.removeSubrange(index...)
    place.end = min(place.end, place.offset(ofColumn: text.withoutEndSpace.count))
  }

  /// The line up to `end`, and the rest from `start` as a line with this prefix.
  func split(upTo end: Int, from start: Int, prefix: [UInt8]) -> [SourceLine] {
    var head = self
    head.truncate(at: end)
    var tail = SourceLine(
      text: Array(text[start...]), place: Place(offset: place.offset(ofColumn: start), end: place.end))
    tail.insert(prefix, at: 0)
    return [head, tail]
  }

  /// Replaces the byte at each of the ascending `indices`, in one pass.
  mutating func replace(bytesAt indices: [Int], with bytes: [UInt8]) {
    guard !indices.isEmpty else { return }
    var output: [UInt8] = []
    var start = 0
    for index in indices {
      output += text[start..<index]
      place.edits.append(Place.Edit(start: output.count, oldCount: 1, newCount: bytes.count))
      output += bytes
      start = index + 1
    }
    text = output + text[start...]
  }
}

/// Where a line stands in the document. A stand-in keeps the place of the line that it replaces.
struct Place: Sendable {
  struct Edit: Sendable {
    var start: Int
    var oldCount: Int
    var newCount: Int
  }

  enum QuoteKind: Sendable {
    case alert(Block.Alert)
    case details(isOpen: Bool)
  }

  var offset: Int
  /// The end of the line's text, before any white space.
  var end: Int
  var followsBlankLine = false
  /// Whether this is the rest of a long line whose start has settled. It opens with a stand-in.
  var isRest = false
  /// False if the line is known to be valid UTF-8 with no NUL.
  var mayNeedRepair = false
  /// What a quote that the line opens stands for, and the column of its `>`.
  var quote: (kind: QuoteKind, column: Int)?
  var edits: [Edit] = []

  var sourceRange: Range<Int> { offset..<max(offset, end) }
  /// Whether the last edit was a mark before the line's text.
  var isShielded: Bool { edits.last?.oldCount == 0 && edits.last?.newCount == Mark.size }

  func offset(ofColumn column: Int) -> Int {
    var column = column
    for edit in edits.reversed() where column >= edit.start {
      let isAfter = column >= edit.start + edit.newCount
      column = isAfter ? column - edit.newCount + edit.oldCount : edit.start
    }
    return offset + column
  }
}
