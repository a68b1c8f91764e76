import MDBytes

/// The code spans and formulas of one line. One that is not closed runs to the end, and the search goes on within it.
struct VerbatimSpans: IteratorProtocol {
  struct Span {
    var range: Range<Int>
    var isClosed: Bool
    /// Nil for code.
    var formula: Formula?
  }

  let text: [UInt8]
  var index: Int
  let lineStart: Int
  let findsMath: Bool

  mutating func next() -> Span? {
    while index < text.count {
      let start = text.withUnsafeBufferPointer {
        $0.find(UInt8(ascii: "`"), UInt8(ascii: "$"), UInt8(ascii: "\\"), from: index)
      }
      guard start < text.count else { return nil }
      index = start
      if text[start] == "`" {
        let end = CodeSpan.end(openedAt: start, in: text)
        index = end ?? text.skipping(from: start) { $0 == "`" }
        return Span(range: start..<(end ?? text.count), isClosed: end != nil)
      }
      index += text[start] == "\\" ? 2 : 1
      guard findsMath,
        let formula = Formula(at: start, in: text, isAtLineStart: start == lineStart)
      else { continue }
      guard case .closed(let closer) = formula.state else {
        index = formula.contentStart
        return Span(range: start..<text.count, isClosed: false, formula: formula)
      }
      index = closer + formula.delimiter.size
      return Span(range: start..<index, isClosed: true, formula: formula)
    }
    return nil
  }
}
