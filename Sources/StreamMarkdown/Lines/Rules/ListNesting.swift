import MDBytes

extension LineRule {
  /// Indents a numbered item's would-be children, and all that is theirs, by what they lack.
  static let listNesting = LineRule(name: .listNesting, stage: .indent, triggers: [.within(.numberedItem)]) {
    line, context in
    if !line.isIndentFinal { context.nestUnderNumberedItems(&line) }
  }
}

extension LineRules {
  private var isInFence: Bool { codeBlock != nil }

  fileprivate mutating func nestUnderNumberedItems(_ line: inout SourceLine) {
    for depth in containers.indices where containers[depth].kind == .numberedItem && !line.text.isEmpty {
      let outer = LinePrefix(of: line.text, in: containers[..<depth], depthLimit: depth)
      guard outer.matchedCount == depth else { return }
      if containers[depth].adoptedIndent == nil, startsChildren(outer, in: line.text, ofItemAt: depth) {
        containers[depth].adoptedIndent = outer.indent
      }
      let item = containers[depth]
      guard let indent = item.adoptedIndent, continuesChildren(outer, of: item, from: indent) else { continue }
      // A tab would swallow spaces put before it, but in code the white space must end as it did.
      line.indent(by: item.width - indent, at: isInFence ? outer.spaceStart : outer.first)
    }
  }

  private func startsChildren(_ outer: LinePrefix, in text: [UInt8], ofItemAt depth: Int) -> Bool {
    let item = containers[depth]
    guard let child = outer.opened.first, child.kind != .quote, !child.isEmpty else { return false }
    guard outer.indent < item.width, paragraph?.formula == nil, !isInFence else { return false }
    if outer.indent >= item.markerIndent + 2 {
      // `2.` under `1.` is a sibling with a stray indent.
      return child.kind == .bulletItem || (text[outer.first] == "1" && !text[outer.first + 1].isDigit)
    }
    let isRightUnderItem = blankCount == 0 && depth == containers.count - 1
    return child.kind == .bulletItem && outer.indent >= item.markerIndent && isRightUnderItem
  }

  private func continuesChildren(_ outer: LinePrefix, of item: Container, from indent: Int) -> Bool {
    outer.indent >= max(indent, item.markerIndent + 2)
      || (outer.indent >= indent && outer.opened.first?.kind == .bulletItem)
  }
}
