import MDBytes

extension LineRule {
  /// Writes a fence labelled `math` as `$$`. It waits for a line of TeX, since an empty one is no formula.
  static let mathFence = LineRule(name: .bareMath, stage: .any, triggers: [.within(.mathFence), .start("`~")]) {
    line, context in
    let isOpen = context.paragraph?.formula != nil || !context.memory.held.isEmpty
    if isOpen, let fence = context.memory.mathFence { return context.continueMath(&line, in: fence) }
    if !line.isKnownCode { context.memory.mathFence = nil }
    guard let fence = Fence(in: line.text, at: context.prefix.textStart), fence.label == .math else { return }
    let isCode = context.isVerbatim || context.prefix.isIndented || context.prefix.opensIndentedCode
    guard !isCode, context.rules.contains(.math), !line.isKnownCode else { return }
    context.memory.mathFence = fence
    line.isKnownCode = true
    context.hold(line)
  }
}

extension LineRules {
  fileprivate mutating func continueMath(_ line: inout SourceLine, in fence: Fence) {
    let start = prefix.first
    if Fence(in: line.text, at: start) != nil {
      guard memory.held.isEmpty else { return releaseHeld(before: line) }
      if fence.isClosed(by: line.text[start...]) { line.replace(start..<line.text.count, with: "$$".utf8) }
      return
    }
    removeDelimiters(from: &line)
    guard !line.text[start...].allSatisfy({ $0.isSpaceOrTab || $0.isAny(of: ">$") }) else {
      // A blank line would end the formula.
      verdict = .drop
      return
    }
    guard var opener = memory.held.popLast() else { return readPrefix(of: line) }
    opener.replace(opener.text.skipping(from: 0) { $0 != fence.marker }..<opener.text.count, with: "$$".utf8)
    verdict = .replace([opener, line])
  }

  /// Some models write those too.
  private func removeDelimiters(from line: inout SourceLine) {
    let start = prefix.first
    let end = line.text.withoutEndSpace.endIndex - 2
    if end >= start, line.text.has("$$", at: end) || line.text.has("\\]", at: end) { line.truncate(at: end) }
    if line.text.has("$$", at: start) || line.text.has("\\[", at: start) { line.replace(start..<start + 2, with: []) }
  }
}
