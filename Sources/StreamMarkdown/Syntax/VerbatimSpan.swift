import MDBytes

/// A code span or a formula, as far as one line shows. One that is not closed runs to the line's end.
struct VerbatimSpan {
  let range: Range<Int>
  let isClosed: Bool
  /// Nil for code.
  let formula: Formula?

  /// Those from `start` on, also within one that is not closed, up to the first that `isLast`.
  static func all(in line: [UInt8], from start: Int, lineStart: Int, findsMath: Bool, isLast: (VerbatimSpan) -> Bool)
    -> [VerbatimSpan]
  {
    line.withUnsafeBufferPointer { bytes in
      var text = Lookahead(bytes)
      var spans: [VerbatimSpan] = []
      var index = text.find("`$\\", from: start)
      while index < bytes.count, spans.last.map(isLast) != true {
        var next = index + (bytes[index] == "\\" ? 2 : 1)
        if bytes[index] == "`" {
          let opener = text.run(at: index)
          let end = text.endOfCodeSpan(openedBy: opener)
          spans.append(VerbatimSpan(range: index..<(end ?? bytes.count), isClosed: end != nil, formula: nil))
          next = end ?? opener.upperBound
        } else if findsMath, let formula = Formula(at: index, in: &text, isAtLineStart: index == lineStart) {
          let end = formula.end
          spans.append(VerbatimSpan(range: index..<(end ?? bytes.count), isClosed: end != nil, formula: formula))
          next = end ?? max(formula.contentStart, index + 1)
        }
        index = text.find("`$\\", from: next)
      }
      return spans
    }
  }
}
