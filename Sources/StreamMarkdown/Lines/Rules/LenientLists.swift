import MDBytes

extension LineRule {
  /// Takes the surplus indent from items that cmark would read as code, and from all that is theirs.
  static let surplusIndent = LineRule(
    name: .lenientLists, stage: .indent, triggers: [.within(.surplusIndent), .start(" \t")]
  ) { line, context in
    if !line.isIndentFinal { context.removeSurplusIndent(from: &line) }
  }

  /// A list of `•` stays a paragraph, and its nested lines keep their indent.
  static let bulletIndent = LineRule(name: .lenientLists, stage: .any, triggers: [.within(.bullets), .start("•·")]) {
    $1.keepBulletIndent(of: &$0)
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
    let isSubItem = memory.bulletIndent != nil && line.text.has("–", at: prefix.first)
    guard line.text[prefix.first] >= 0xC2, isSubItem || Self.hasBullet(line.text, at: prefix.first) else {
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

  private static func hasBullet(_ line: [UInt8], at index: Int) -> Bool {
    "•◦‣▪▫●○■□⁃∙·".unicodeScalars.contains { $0.value == line.scalar(at: index).value }
  }
}

extension SourceLine {
  /// Takes columns from the white space that ends at `end`.
  fileprivate mutating func unindent(by count: Int, before end: Int) {
    let start = text[..<end].withoutEndSpace.endIndex
    let width = LinePrefix.column(after: text[..<end]) - LinePrefix.column(after: text[..<start])
    replace(start..<end, with: repeatElement(.space, count: max(0, width - count)))
  }
}
