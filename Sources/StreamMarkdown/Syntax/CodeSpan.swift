import MDBytes

enum CodeSpan {
  /// Where the span that these backticks open ends, or nil if nothing closes it.
  static func end(openedBy opener: Range<Int>, in text: inout Lookahead) -> Int? {
    var end = opener.upperBound
    while !text.ends(at: end) {
      let start = text.find("`", from: end)
      end = text.skipping(from: start) { $0 == "`" }
      if end - start == opener.count { return end }
    }
    return nil
  }
}
