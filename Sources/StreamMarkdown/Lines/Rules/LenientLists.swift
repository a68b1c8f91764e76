import MDBytes

extension LineRule {
  /// Takes the surplus indent from items that cmark would read as code, and from all that is theirs.
  static let surplusIndent = LineRule(
    name: .lenientLists, stage: .indent, triggers: [.within(.surplusIndent), .start(" \t")]
  ) { line, context in
    if !line.isIndentFinal { context.removeSurplusIndent(from: &line) }
  }

  /// Outside all containers, only a bold start tells an item that is indented too far from a line of code.
  static let indentedList = LineRule(name: .lenientLists, stage: .any, triggers: [.within(.wideSpace)]) {
    line, context in
    guard case .none = context.leaf, context.containers.isEmpty, context.prefix.isIndented else { return }
    guard line.text.has(" **", at: context.prefix.first + 1), line.text[context.prefix.first].isAny(of: "-*") else {
      return
    }
    line.surplusIndent = context.prefix.indent
    line.unindent(by: context.prefix.indent, before: context.prefix.first)
    context.readPrefix(of: line)
  }

  /// A list of `•` stays a paragraph, and its nested lines keep their indent.
  static let bulletIndent = LineRule(name: .lenientLists, stage: .any, triggers: [.within(.bullets), .start("•·")]) {
    $1.keepBulletIndent(of: &$0)
  }

  /// Words that stand five spaces after a marker are an item, and no code.
  static let wideGap = LineRule(name: .lenientLists, stage: .any, triggers: [.within(.wideSpace)]) {
    line, context in
    guard context.prefix.opensIndentedCode, !context.isVerbatim, context.prefix.opened.last?.kind != .quote else {
      return
    }
    let start = context.prefix.textStart
    guard start < line.text.count, line.text[start].isLetter || line.text[start] >= 0x80 || line.text[start] == "*"
    else { return }
    line.replace(line.text[..<start].withoutEndSpace.endIndex..<start, with: [.space])
    context.readPrefix(of: line)
  }

  /// cmark lets only `1.` start a list right under text. The next number of the list before that text does too.
  static let resumedList = LineRule(name: .lenientLists, stage: .written, triggers: [.start("0123456789")]) {
    line, context in
    guard context.prefix.matchedCount == 0, let item = context.prefix.opened.first, item.kind == .numberedItem else {
      return
    }
    let number = Int(String(bytes: line.text[item.markerIndex...].prefix { $0.isDigit })) ?? 0
    let isUnderText = context.paragraph != nil && context.containers.isEmpty && number != 1
    // Under a rule, it is the number of a section.
    guard !isUnderText || (number == context.memory.nextItemNumber && !context.followsRule) else { return }
    if isUnderText, !item.isEmpty { return context.verdict = .replace([context.blankLine, line]) }
    context.memory.nextItemNumber = number + 1
  }

  /// `- > 25` and `>= 3` compare, and open no quote.
  static let comparisons = LineRule(name: .lenientLists, stage: .written, triggers: [.byte(">")]) { line, context in
    let prefix = context.prefix
    guard let quote = prefix.opened.last, quote.kind == .quote, prefix.textStart < line.text.count else { return }
    let next = line.text[prefix.textStart]
    let isAttached = prefix.textStart == quote.markerIndex + 1
    let isInItem = prefix.opened.count > 1 && prefix.opened[prefix.opened.count - 2].kind != .quote
    let isPrice = next == "$" && line.text.dropFirst(prefix.textStart + 1).first?.isDigit == true
    let isBeforeAmount = next.isDigit || isPrice || (next == "=" && isAttached)
    let isNoQuote = isInItem || (isAttached && next != "$")
    guard isBeforeAmount, isNoQuote else { return }
    line.insert("\\".utf8, at: quote.markerIndex)
    context.readPrefix(of: line)
  }
}

extension LineRules {
  private static let bulletIndentLimit = 16

  fileprivate mutating func removeSurplusIndent(from line: inout SourceLine) {
    for depth in containers.indices where containers[depth].surplusIndent > 0 {
      let outer = LinePrefix(of: line.text, in: containers[..<depth], depthLimit: depth)
      let surplus = containers[depth].surplusIndent
      guard outer.matchedCount == depth, outer.indent >= surplus else { return }
      line.unindent(by: surplus, before: outer.first)
      let isSibling = outer.indent - surplus < containers[depth].width
      if isSibling { line.surplusIndent = surplus }
    }
    guard line.text.has("    ", at: 0) || line.text.has("\t", at: 0), mayStartItem else { return }
    let inner = LinePrefix(of: line.text, in: containers[...], depthLimit: 0)
    guard inner.isIndented, inner.matchedCount == containers.count, containers.last?.kind != .quote else { return }
    let marker = LinePrefix(of: Array(line.text[inner.first...].prefix(16)), in: [], depthLimit: 0).opened.first
    guard let marker, marker.kind != .quote, !marker.isEmpty else { return }
    line.unindent(by: inner.indent, before: inner.first)
    line.surplusIndent = inner.indent
  }

  private var mayStartItem: Bool {
    switch leaf {
    case .none: true
    case .paragraph(let paragraph): paragraph.formula == nil
    default: false
    }
  }

  fileprivate mutating func keepBulletIndent(of line: inout SourceLine) {
    guard prefix.first < line.text.count else { return }
    guard line.text[prefix.first] >= 0xC2, isBullet(line.text.scalar(at: prefix.first).value) else {
      if prefix.indent == 0, prefix.matchedCount == 0 { memory.bulletIndent = nil }
      return
    }
    guard mayStartItem, line.replacementCount == 0 else { return }
    let outermost = min(memory.bulletIndent ?? .max, prefix.indent)
    let endsSubList = memory.bulletIndent != nil && !continuesContainers && containers.last?.kind == .bulletItem
    memory.bulletIndent = outermost
    if endsSubList, paragraph != nil {
      verdict = .replace([blankLine, line])
    } else if prefix.indent > outermost + 1 {
      let indent = String(repeating: "\u{A0}", count: min(prefix.indent - outermost, Self.bulletIndentLimit))
      line.replace(0..<prefix.first, with: matchedPrefix + indent.utf8)
      readPrefix(of: line)
    }
  }

  private func isBullet(_ scalar: UInt32) -> Bool {
    WrittenBullet.isDot(scalar) || (memory.bulletIndent != nil && WrittenBullet.isDash(scalar))
  }
}

extension SourceLine {
  /// Takes columns from the white space that ends at `end`.
  mutating func unindent(by count: Int, before end: Int) {
    let start = text[..<end].withoutEndSpace.endIndex
    let width = LinePrefix.column(after: text[..<end]) - LinePrefix.column(after: text[..<start])
    replace(start..<end, with: repeatElement(.space, count: max(0, width - count)))
  }
}
