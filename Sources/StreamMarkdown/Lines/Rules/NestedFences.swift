extension LineRule {
  /// Keeps the fence that closes an inner code block from closing the markdown around it.
  static let nestedFences = LineRule(name: .nestedFences, stage: .code, triggers: [.start("`~")]) { line, context in
    guard let block = context.codeBlock, let inner = context.innerFence(in: line) else { return }
    // With no label, a fence that shows another's opener must still close.
    let isListed = block.looksLikeMarkdown && (line.place.followsBlankLine || block.innerCount > 0)
    guard block.fence?.label == .markdown || isListed else { return }
    if inner.hasInfo || block.innerCount > 0 { context.pass(inner, in: &line) }
  }
}

extension LineRules {
  /// The fence in a line of code, if it could close the block.
  func innerFence(in line: SourceLine) -> Fence? {
    guard !prefix.isIndented, let inner = Fence(in: line.text, at: prefix.first) else { return nil }
    return codeBlock?.fence?.matches(inner) == true ? inner : nil
  }

  /// Makes the fence a line of the code.
  mutating func pass(_ inner: Fence, in line: inout SourceLine) {
    let opens = inner.hasInfo || codeBlock?.innerCount == 0
    codeBlock?.innerCount += opens ? 1 : -1
    if !inner.hasInfo { line.insert(Mark.shield.bytes, at: prefix.first) }
  }
}
