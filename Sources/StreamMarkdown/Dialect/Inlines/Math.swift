import MDBytes

extension InlineRules {
  /// How much of an undecided `\(` or `\[` a preview holds back.
  private static let waitLimit = 400

  mutating func readFormula() {
    guard let formula = Formula(at: index, in: text, isAtLineStart: isAtLineStart) else { return }
    let (start, delimiter) = (formula.contentStart, formula.delimiter)
    let isOnOpenLine = ending.isLineOpen && isInLastLine(start)
    let mayWait = isOnOpenLine && text.count - start < Self.waitLimit
    switch formula.state {
    case .closed(let closer):
      // A digit may still follow, which would make this the sign of a price.
      if delimiter == .dollar, ending == .inWord, closer + 1 == text.count { return wait() }
      write(start..<closer, of: delimiter, isGrowing: false)
      index = closer + delimiter.size
    case .open where !delimiter.isDisplay && mayWait, .undecided where mayWait, .tentative where mayWait: wait()
    case .open where !delimiter.isDisplay && ending == .interrupted && isInLastLine(start): escape(upTo: text.count)
    case .open: readLines(from: start, of: delimiter)
    case .tentative:
      let next = text[start...].drop(while: \.isWhitespace).prefix { $0 != .newline }
      if Formula.hasTeX(next) { readLines(from: start, of: delimiter) } else { copy(upTo: start) }
    case .undecided: if delimiter == .parenthesis { escape(upTo: start) } else { copy(upTo: start) }
    }
  }

  /// A formula with no closer ends with its paragraph.
  private mutating func readLines(from start: Int, of delimiter: Formula.Delimiter) {
    if let closer = delimiter.indexOfCloser(in: text, within: start..<text.count) {
      guard !text[start..<closer].allSatisfy(\.isWhitespace) else { return copy(upTo: closer + delimiter.size) }
      write(start..<closer, of: delimiter, isGrowing: false)
      index = closer + delimiter.size
      return
    }
    let isHalfClosed = ending == .inWord && text.last == (delimiter == .dollars ? 0x24 : 0x5C)
    let content = start..<max(start, text.count - (isHalfClosed ? 1 : 0))
    guard !text[content].allSatisfy(\.isWhitespace) else { return ending.isStreaming ? wait() : escape(upTo: start) }
    write(content, of: delimiter, isGrowing: ending.isStreaming)
    wait()
  }

  private mutating func write(_ range: Range<Int>, of delimiter: Formula.Delimiter, isGrowing: Bool) {
    var tex = text[range].drop(while: \.isWhitespace).droppingLast(while: \.isWhitespace)
    // `\ ` is a command, and keeps its space.
    if tex.endIndex < range.upperBound, (tex.count - tex.droppingLast { $0 == "\\" }.count) % 2 == 1 {
      tex = text[tex.startIndex...tex.endIndex]
    }
    let atom: Atom =
      delimiter.isDisplay
      ? (isGrowing ? .growingDisplayMath : .displayMath) : (isGrowing ? .growingInlineMath : .inlineMath)
    atom.write(tex, to: &output)
  }
}
