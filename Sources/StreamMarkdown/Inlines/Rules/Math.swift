import MDBytes

extension InlineRule {
  /// How much of an undecided formula a preview holds back.
  private static let formulaWaitLimit = 400
  /// A growing formula is laid out whole whenever it changes, so a longer one than this grows in steps.
  private static let smoothFormulaSize = 512

  static let math = InlineRule(name: .math, triggers: "$\\") { index, text, _ in
    guard let formula = Formula(at: index, in: &text, isAtLineStart: text.isAtLineStart(index)) else { return nil }
    let start = formula.contentStart
    let delimiter = formula.delimiter
    let mayWait = text.bytes.count - start < formulaWaitLimit && text.isInOpenLine(start)
    switch formula.state {
    case .closed(let closer):
      // A digit may still follow, which would make this the sign of a price.
      if delimiter == .dollar, text.breaksOff(at: closer + 1) { return .undecided }
      return Finding(.node(formula.inline(upTo: closer, in: text.bytes)), index..<closer + delimiter.size)
    case .open where !delimiter.isDisplay && mayWait, .undecided where mayWait, .tentative where mayWait:
      return .undecided
    case .open where !delimiter.isDisplay && text.ending == .interrupted && text.isInLastLine(start):
      return Finding(.literal, index..<text.bytes.count)
    case .open: return lines(of: formula, at: index, in: &text)
    case .tentative:
      let nextLine = text.skipping(from: start) { $0.isWhitespace }
      let end = text.skipping(from: nextLine) { $0 != .newline && !Formula.isTeX($0) }
      return Formula.isTeX(text[end]) ? lines(of: formula, at: index, in: &text) : Finding(.text, index..<start)
    case .pattern(let end): return Finding(.literal, index..<end)
    case .undecided where delimiter == .bracket || delimiter.size == 0: return nil
    case .undecided: return Finding(delimiter == .parenthesis ? .literal : .text, index..<start)
    }
  }

  /// A formula that spans lines. With no closer, it ends with its paragraph.
  private static func lines(of formula: Formula, at index: Int, in text: inout Lookahead) -> Finding {
    let start = formula.contentStart
    let first = text.skipping(from: start) { $0.isWhitespace }
    if let closer = formula.delimiter.indexOfCloser(from: start, in: &text) {
      let kind = first < closer ? Token.Kind.node(formula.inline(upTo: closer, in: text.bytes)) : .foreign(isSure: true)
      return Finding(kind, index..<closer + formula.delimiter.size)
    }
    let count = text.bytes.count
    let isHalfClosed = text.ending == .inWord && text[count - 1] == text[index] && formula.delimiter.size > 0
    var end = isHalfClosed ? count - 1 : count
    guard first < end else { return text.ending.isStreaming ? .undecided : Finding(.literal, index..<start) }
    if text.ending.isStreaming, end - first > smoothFormulaSize {
      // Each step is a sixteenth of its size or so, which keeps the whole cost linear.
      let step = 1 << (Int.bitWidth - (end - first).leadingZeroBitCount - 5)
      end = text.bytes[..<(end - (end - first) % step)].wholeCharacters.endIndex
    }
    return Finding(.node(formula.inline(upTo: end, in: text.bytes, isGrowing: text.ending.isStreaming)), index..<count)
  }
}

extension Formula {
  fileprivate func inline(upTo end: Int, in text: Bytes, isGrowing: Bool = false) -> Inline {
    let content = text[contentStart..<end].drop { $0.isWhitespace }
    var tex = content.droppingLast { $0.isWhitespace }
    // `\ ` is a command, and keeps its space.
    let backslashCount = tex.count - tex.droppingLast { $0 == "\\" }.count
    if !backslashCount.isMultiple(of: 2) { tex = content.prefix(tex.count + 1) }
    return .math(
      Inline.Math(tex: String(valid: Bytes(rebasing: tex)), isDisplay: delimiter.isDisplay, isGrowing: isGrowing))
  }
}
