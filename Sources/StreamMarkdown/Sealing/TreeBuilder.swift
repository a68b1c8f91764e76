/// Joins a parsed window to the blocks that were sealed before it.
struct TreeBuilder {
  enum Pass {
    /// Builds a tree to show and throw away. It seals nothing and learns nothing.
    case preview
    /// Seals what the complete lines have closed.
    case commit
    /// Seals everything.
    case finish
  }

  let window: Window
  let pass: Pass
  let revision: Int

  let settled: SettledText?
  var parser: Parser
  var references: References

  /// The indices that lead to the block being built.
  var path: [Int] = []

  /// - Parameters:
  ///   - parsed: The children in the window.
  ///   - committed: The children after the last commit. At most the last one is open.
  ///   - shown: The children that the caller saw last. Those that come out the same keep their revision.
  mutating func children(_ parsed: [ParsedBlock], after committed: SharedList<Block>?, shown: SharedList<Block>?)
    -> SharedList<Block>
  {
    var children = committed?.withoutOpen ?? SharedList()
    children.sealed.reserveRoom(for: parsed.count)
    var continued = committed?.open.first
    var previous = children.last
    let sealedEnd = previous?.range.upperBound ?? -1
    path.append(0)
    for child in parsed where !isContext(child, sealedEnd: sealedEnd) {
      path[path.count - 1] = children.endIndex
      number(child, after: previous)
      guard let block = block(child, continuing: continued.take(), shown: shown?.element(at: children.endIndex)) else {
        continue
      }
      previous = block
      if block.isSealed { children.appendSealed(block) } else { children.open.append(block) }
    }
    path.removeLast()
    return children
  }

  private func number(_ block: ParsedBlock, after previous: Block?) {
    guard case .item(var item) = block.kind, let written = item.number, case .item(let last) = previous?.kind
    else { return }
    let next = (last.number ?? 0) + 1
    item.number = parser.dialect.rules.contains(.itemNumbers) ? max(written, next) : next
    block.kind = .item(item)
  }

  /// Whether the block is a stand-in, or was dealt with in an earlier commit.
  private func isContext(_ block: ParsedBlock, sealedEnd: Int) -> Bool {
    let isWholeOnceSafe = block.kind == .row || block.isText
    return window.lines[block.firstLine].place.offset <= sealedEnd
      || (isWholeOnceSafe && window.isSafe(line: block.firstLine))
  }

  private mutating func block(_ parsed: ParsedBlock, continuing open: Block?, shown: Block?) -> Block? {
    // A paragraph that turns into a table starts afresh.
    let earlier = open?.kind == .paragraph && !parsed.isText ? nil : open
    guard parsed.kind.holdsChildren else { return assemble(parsed, children: nil, earlier: earlier, shown: shown) }
    let children = children(parsed.children, after: earlier?.children, shown: shown?.children)
    return assemble(parsed, children: children, earlier: earlier, shown: shown)
  }

  /// Kept out of the recursion, whose frames must fit a small stack even in a debug build.
  private mutating func assemble(_ parsed: ParsedBlock, children: SharedList<Block>?, earlier: Block?, shown: Block?)
    -> Block?
  {
    var isShown = true
    let block = Block(attributes(of: parsed, continuing: earlier), revision: revision) { fields in
      switch parsed.leaf {
      case .text: isShown = readText(parsed, into: &fields, lineOffset: window.lines[parsed.firstLine].place.offset)
      case .lines(let parsedLines):
        var lines = earlier?.lines ?? SharedList()
        if pass == .preview {
          lines.open = OpenElements(parsedLines.new)
        } else {
          lines.sealed.append(contentsOf: parsedLines.new)
        }
        fields.content = .lines(lines)
        fields.extend(over: earlier)
      case .none, .table:
        guard let children else { return }
        fields.extend(over: children.last)
        fields.content = .children(children)
      }
    }
    guard isShown else { return nil }
    guard let shown, shown.range == block.range else { return block }
    return Self.isUnchanged(shown.fields, block.fields) ? shown : block
  }

  private func attributes(of parsed: ParsedBlock, continuing earlier: Block?) -> Block.Fields {
    let place = window.place(ofLine: parsed.firstLine)
    let start = earlier?.range.lowerBound ?? place.offset(ofColumn: parsed.column)
    let end = parsed.endColumn.map(place.offset(ofColumn:)) ?? window.place(ofLine: parsed.lastLine).end
    let rank = path.count + (parsed.kind == .cell ? path.last ?? 0 : 0)
    return Block.Fields(
      id: earlier?.id ?? Block.ID(line: place.offset, rank: rank), kind: kind(of: parsed, continuing: earlier),
      range: start..<max(start, end), isSealed: pass == .finish || (pass == .commit && !parsed.isOpen),
      followsBlankLine: earlier?.followsBlankLine ?? place.followsBlankLine)
  }

  /// The window has lost a list's first items, an item's box and a fence's label, so those facts come from the earlier version.
  private func kind(of parsed: ParsedBlock, continuing earlier: Block?) -> Block.Kind {
    // In cmark, even a later line can give an item its box.
    if case .item(var item) = parsed.kind, item.isChecked != nil, case .item(let known) = earlier?.kind {
      item.number = known.number
      return .item(item)
    }
    guard case .list(var list) = parsed.kind else {
      return !parsed.isText ? earlier?.kind ?? parsed.kind : parsed.kind
    }
    let isCertain = pass == .finish || (pass == .commit && parsed.children.last?.mayTurnTightAgain != true)
    let turnsLoose = isCertain && !list.isTight
    if case .list(let known) = earlier?.kind { list = known } else { list.isTight = true }
    if turnsLoose { list.isTight = false }
    return .list(list)
  }

  /// Sealed content is not compared: two versions of one block agree on as much as both have sealed.
  private static func isUnchanged(_ old: Block.Fields, _ new: Block.Fields) -> Bool {
    guard old.hasSameAttributes(as: new) else { return false }
    switch (old.content, new.content) {
    case (.children(let old), .children(let new)):
      return old.sealedEndIndex == new.sealedEndIndex && old.open.elementsEqual(new.open) { $0.revision == $1.revision }
    case (.inlines(let old), .inlines(let new)):
      return old.sealedEndIndex == new.sealedEndIndex && old.open.elementsEqual(new.open)
    case (.lines(let old), .lines(let new)):
      return old.sealedEndIndex == new.sealedEndIndex && old.open.elementsEqual(new.open)
    default: return true
    }
  }
}

extension Block.Fields {
  fileprivate mutating func extend(over block: Block?) {
    if let end = block?.range.upperBound, end > range.upperBound { range = range.lowerBound..<end }
  }
}
