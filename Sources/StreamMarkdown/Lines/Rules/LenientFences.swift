import MDBytes

extension LineRule {
  /// Keeps code in its list item though it lacks the item's indent.
  static let fenceIndent = LineRule(name: .lenientFences, stage: .indent, triggers: [.within(.fence)]) {
    $1.indentCode(&$0)
  }

  /// A fence that is indented too far under a line of text would be more of that text.
  static let indentedFence = LineRule(
    name: .lenientFences, stage: .any, triggers: [.within(.wideSpace), .within(.indentedFence)]
  ) {
    $1.removeFenceSurplus(from: &$0)
  }

  /// A fence in a triple-quoted string is code if it has a label, closes one that had, or is announced.
  static let fencesInStrings = LineRule(name: .lenientFences, stage: .code, triggers: [.within(.fence)]) {
    line, context in
    guard let block = context.codeBlock, block.fence?.label == .python else { return }
    guard block.string.isOpen || line.text.withUnsafeBufferPointer(PythonString.mayOpen) else { return }
    let code = line.text[context.prefix.first...]
    context.codeBlock?.string.read(code)
    guard block.string.isOpen, let inner = context.innerFence(in: line) else { return }
    if inner.hasInfo || block.innerCount > 0 || block.string.announcesExample { context.pass(inner, in: &line) }
  }

  /// A closing fence with a sentence after it still closes.
  static let proseAfterFence = LineRule(name: .lenientFences, stage: .code, triggers: [.start("`~")]) { line, context in
    guard let rest = context.textAfterCloser(in: line.text, prefix: context.prefix), startsSentence(rest) else {
      return
    }
    context.verdict = .replace(line.split(upTo: rest.startIndex, from: rest.startIndex, prefix: context.fullPrefix))
  } waits: { line, prefix, context in
    context.textAfterCloser(in: line, prefix: prefix).map { !startsSentence($0) } ?? false
  }

  /// A labelled fence at the end of a sentence opens a block.
  static let fenceAfterProse = LineRule(name: .lenientFences, stage: .written, triggers: [.byte("`")]) {
    line, context in
    let text = line.text[context.prefix.textStart...]
    guard context.isLineWhole, !line.place.isRest, let start = Fence.start(atEndOfSentence: text) else { return }
    let markers = line.text[..<context.prefix.textStart].map { $0 == ">" || $0 == .tab ? $0 : .space }
    let prefix = context.prefix.opened.isEmpty ? context.fullPrefix : markers
    context.verdict = .replace(line.split(upTo: start, from: start, prefix: prefix))
  }

  /// A label is in lower case and short, and so are its options.
  private static func startsSentence(_ text: ArraySlice<UInt8>) -> Bool {
    guard let first = text.first, !first.isLowercase, !first.isAny(of: "{`") else { return false }
    return (first >= 0xE0 && text.count > 12) || Prose.hasRun(of: 2, in: text)
  }
}

extension Fence {
  /// Where three backticks stand, if they follow a colon or a full stop, and only a label follows them.
  static func start(atEndOfSentence text: ArraySlice<UInt8>, needsLabel: Bool = true) -> Int? {
    let end = text.withoutEndSpace.endIndex
    let label = text[..<end].suffix(20).droppingLast { $0.isAlphanumeric || $0.isAny(of: "+#-") }.endIndex
    let start = label - 3
    guard text.has("```", at: start), label < end || !needsLabel else { return nil }
    let sentence = text[..<start].withoutEndSpace
    let isEnded =
      sentence.last?.isAny(of: ":.!") == true || ["：", "。"].contains { sentence.has($0, at: sentence.endIndex - 3) }
    return isEnded && !sentence.contains(text: "```") ? start : nil
  }
}

extension LineRules {
  fileprivate mutating func indentCode(_ line: inout SourceLine) {
    guard let block = codeBlock, let fence = block.fence, claim == nil else { return }
    guard containers.allSatisfy({ $0.kind != .quote }) else { return }
    let first = line.text.skipping(from: 0) { $0.isSpaceOrTab }
    guard first < line.text.count else { return }
    let indent = LinePrefix.column(after: line.text[..<first])
    let isCloser = fence.isClosed(by: line.text[first...])
    if let missing = block.missingIndent {
      line.isIndentFinal = true
      return line.indent(by: max(isCloser ? 0 : missing, block.column - indent), at: 0)
    }
    // Other rules move the lines of some items.
    let width = containers.reduce(0) { $0 + ($1.adoptedIndent ?? $1.width) }
    // A tab at the margin is the code's own, and would lose its first columns to the item.
    let startsWithOwnTab = line.text[0] == .tab && !block.isTabbed && !isCloser
    guard indent < width || startsWithOwnTab || (block.hasLostIndent && !isCloser) else { return }
    if isCloser {
      line.indent(by: block.column - indent, at: 0)
    } else if startsWithOwnTab || (block.hasLostIndent && indent > 0) {
      line.indent(by: block.column, at: 0)
    } else if !block.hasContent {
      guard !followsEmptyBlock(line, block, textStart: first) else { return }
      codeBlock?.missingIndent = block.column - indent
      line.indent(by: block.column - indent, at: 0)
    } else if !line.place.followsBlankLine, !line.text[first].isDigit, !line.text[first].isAny(of: "-*+>#`~") {
      // Anything else may be what follows a block that was never closed. A string's lines say nothing of the code's.
      if !block.string.isOpen { codeBlock?.hasLostIndent = true }
      line.indent(by: block.column, at: 0)
    } else {
      return
    }
    line.isIndentFinal = true
  }

  fileprivate mutating func removeFenceSurplus(from line: inout SourceLine) {
    if codeBlock == nil { memory.fenceSurplus = 0 }
    guard line.replacementCount == 0, continuesContainers else { return }
    let opensUnderText =
      paragraph != nil && !isVerbatim && prefix.isIndented && Fence(in: line.text, at: prefix.first) != nil
    if opensUnderText { memory.fenceSurplus = prefix.indent }
    guard memory.fenceSurplus > 0, prefix.indent > 0 else { return }
    line.unindent(by: min(memory.fenceSurplus, prefix.indent), before: prefix.first)
    readPrefix(of: line)
  }

  /// Whether the line under an opening fence is no code: it is prose after a gap, or the next item after a marker's fence.
  private func followsEmptyBlock(_ line: SourceLine, _ block: CodeBlock, textStart: Int) -> Bool {
    if line.place.followsBlankLine, CodeLook.isProse(line.text[textStart...]) { return true }
    let opened = LinePrefix(of: line.text, in: [], depthLimit: 0).opened
    return block.followsMarker && opened.contains { $0.kind != .quote }
  }

  /// What follows the markers, in a line that starts like the closing fence.
  fileprivate func textAfterCloser(in line: [UInt8], prefix: LinePrefix) -> ArraySlice<UInt8>? {
    guard let block = codeBlock, let fence = block.fence, line[prefix.first...].first == fence.marker else {
      return nil
    }
    guard fence.label != .markdown, !block.string.isOpen, !prefix.isIndented else { return nil }
    let rest = line[prefix.first...].drop { $0 == fence.marker }
    return rest.startIndex - prefix.first >= fence.length ? rest.drop { $0.isSpaceOrTab } : nil
  }
}
