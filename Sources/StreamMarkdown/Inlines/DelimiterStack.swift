import MDBytes

/// What has been opened in a leaf and not closed. It pairs delimiter runs as cmark does.
struct DelimiterStack: Sendable {
  struct Bracket: Sendable {
    let range: Range<Int>
    /// The bracket of `cells[3]` is not.
    let isLikelyLink: Bool
    /// A link holds no link, so cmark may refuse this one.
    var mayHoldLink = false

    var isImage: Bool { range.count == 2 }
  }

  struct Pair {
    let opening: Range<Int>
    let closing: Range<Int>
    /// If the bracket is a link's, cmark does not pair them.
    let crossesBracket: Bool
  }

  /// A longer run is left to cmark.
  static let runLimit = 4
  /// Only the innermost few are searched, which keeps the scan linear.
  private static let searchLimit = 32

  var openers: [DelimiterRun] = []
  var brackets: [Bracket] = []
  var tags: [(span: Span, range: Range<Int>)] = []
  /// The openers before this index were left over in a label, which may be a link.
  private var labelEnd = 0

  var count: Int { openers.count + brackets.count + tags.count }
  var isEmpty: Bool { count == 0 }

  /// The innermost opener that passes `test`.
  func indexOfOpener(where test: (DelimiterRun) -> Bool) -> Int? {
    openers.indices.suffix(Self.searchLimit).last { test(openers[$0]) }
  }

  /// Uses the first markers of `closer` to close a span, and clears `isOurs` if the outcome is better left to cmark.
  mutating func pair(_ closer: inout DelimiterRun, isOurs: inout Bool, depthLimit: Int) -> Pair? {
    guard closer.canClose, !closer.range.isEmpty else { return nil }
    if (openers.count + 1) * Self.runLimit > depthLimit { isOurs = false }
    let found = indexOfOpener { opener in
      guard opener.marker == closer.marker else { return false }
      // After a refusal, cmark searches less far than the specification says.
      if !closer.mayClose(opener) { isOurs = false }
      return closer.mayClose(opener)
    }
    guard let position = found else { return nil }
    var opener = openers[position]
    let isLong = max(opener.length, closer.length) > Self.runLimit
    let isUnevenStrike = closer.marker == "~" && opener.length != closer.length
    if isLong || isUnevenStrike { isOurs = false }
    let available = min(opener.range.count, closer.range.count)
    let used = isUnevenStrike ? 2 : isLong ? available : min(2, available)
    let bracket = brackets.last?.range.lowerBound ?? -1
    let pair = Pair(
      opening: opener.range.suffix(used), closing: closer.range.prefix(used),
      crossesBracket: position < labelEnd || bracket > opener.range.lowerBound)
    removeAll(from: opener.range.lowerBound)
    opener.range = opener.range.dropLast(used)
    closer.range = closer.range.dropFirst(used)
    if !opener.range.isEmpty { openers.append(opener) }
    return pair
  }

  /// Closes the innermost bracket. Returns false if cmark may not take it for the link that it seems to be.
  mutating func closeBracket(asLink isLink: Bool) -> Bool {
    let bracket = brackets.removeLast()
    if !brackets.isEmpty, bracket.mayHoldLink || !bracket.isImage { brackets[brackets.count - 1].mayHoldLink = true }
    if isLink { removeAll(from: bracket.range.lowerBound) }
    if openers.last?.range.lowerBound ?? -1 > bracket.range.lowerBound { labelEnd = openers.count }
    return !isLink || !bracket.mayHoldLink
  }

  mutating func closeTag(_ span: Span) {
    if let position = tags.lastIndex(where: { $0.span == span }) { tags.removeSubrange(position...) }
  }

  /// Nothing within a span can pair with anything after it.
  private mutating func removeAll(from start: Int) {
    while openers.last?.range.lowerBound ?? -1 >= start { openers.removeLast() }
    while tags.last?.range.lowerBound ?? -1 >= start { tags.removeLast() }
    labelEnd = min(labelEnd, openers.count)
  }
}
