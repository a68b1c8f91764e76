/// Joins a parsed window to the blocks that were sealed before it.
struct TreeBuilder {
  enum Pass: Equatable {
    /// Builds a tree to show and throw away. It seals nothing and learns nothing.
    case preview(Ending)
    /// Seals what the complete lines have closed.
    case commit
    /// Seals everything.
    case finish(Ending)

    func seals(_ block: ParsedBlock) -> Bool {
      if case .finish = self { true } else { self == .commit && !block.isOpen }
    }

    /// What may follow the text of a leaf.
    func ending(of leaf: ParsedBlock) -> Ending {
      guard leaf.takesNextBytes else { return .whole }
      switch self {
      case .preview(let ending), .finish(let ending): return ending
      case .commit: return leaf.isOpen ? .afterLine : .whole
      }
    }
  }

  let window: Window
  let pass: Pass
  let revision: Int

  /// The indices that lead to the block being built.
  var path: [Int] = []

  /// - Parameters:
  ///   - parsed: The children in the window.
  ///   - committed: The children after the last commit. At most the last one is open.
  ///   - shown: The children that the caller saw last. Those that come out the same keep their revision.
  mutating func children(
    _ parsed: [ParsedBlock], after committed: SharedList<Block>?, shown: SharedList<Block>?, leaves: inout LeafParser
  ) -> SharedList<Block> {
    var children = committed ?? SharedList()
    var continued = children.element(at: children.sealedEndIndex)
    children.removeOpen()
    var previous = children.last
    let sealedEnd = previous?.range.upperBound ?? -1
    path.append(0)
    for child in parsed where !isContext(child, sealedEnd: sealedEnd) {
      path[path.count - 1] = children.endIndex
      number(child, after: previous, first: children.first, rules: leaves.grammar.dialect.rules)
      let old = shown?.element(at: children.endIndex)
      guard let block = block(child, continuing: continued.take(), shown: old, leaves: &leaves) else { continue }
      previous = block
      if block.isSealed { children.appendSealed(block) } else { children.append(open: block) }
    }
    path.removeLast()
    return children
  }

  private func number(
    _ block: ParsedBlock, after previous: Block?, first: @autoclosure () -> Block?, rules: Dialect.Rules
  ) {
    guard case .item(var item) = block.kind, let written = item.number, case .item(let last) = previous?.kind,
      let lastNumber = last.number, case .item(let start) = first()?.kind
    else { return }
    let countsDown = written < lastNumber && lastNumber <= start.number ?? 0
    let shown = countsDown ? written : max(written, lastNumber + 1)
    item.number = rules.contains(.itemNumbers) ? shown : lastNumber + 1
    block.kind = .item(item)
  }

  /// Whether the block is a stand-in, or was dealt with in an earlier commit.
  private func isContext(_ block: ParsedBlock, sealedEnd: Int) -> Bool {
    let isWholeOnceSafe = block.kind == .row || block.isText
    return window.lines[block.firstLine].place.offset < sealedEnd
      || (isWholeOnceSafe && window.isSafe(line: block.firstLine))
  }

  private mutating func block(_ parsed: ParsedBlock, continuing open: Block?, shown: Block?, leaves: inout LeafParser)
    -> Block?
  {
    // A paragraph that turns into a table starts afresh.
    let earlier = open?.kind == .paragraph && !parsed.isText ? nil : open
    var children = SharedList<Block>()
    if !parsed.isText {
      children = self.children(parsed.children, after: earlier?.children, shown: shown?.children, leaves: &leaves)
    }
    return assemble(parsed, children: children, earlier: earlier, shown: shown, leaves: &leaves)
  }

  /// Kept out of the recursion, whose frames must fit a small stack even in a debug build.
  private func assemble(
    _ parsed: ParsedBlock, children: SharedList<Block>, earlier: Block?, shown: Block?, leaves: inout LeafParser
  ) -> Block? {
    var block = Block(attributes(of: parsed, continuing: earlier))
    switch parsed.leaf {
    case .text:
      let isResumed = resume(parsed, after: leaves.settled)
      let ending = pass.ending(of: parsed)
      guard leaves.read(parsed, into: &block.fields, at: path, ending: ending, isResumed: isResumed) else { return nil }
    case .lines(let lines):
      if let earlier { block.fields.lines = earlier.lines }
      block.fields.hasClosingFence = lines.isFenced && parsed.lastLine == lines.contentLines.upperBound
      for line in lines.new {
        if case .preview = pass { block.fields.lines.append(open: line) } else { block.fields.lines.appendSealed(line) }
      }
      block.extend(over: earlier)
    case .none, .table:
      block.fields.children = children
      block.extend(over: children.last)
    }
    return shown?.isUnchanged(in: block) == true ? shown : block
  }

  /// Gives the paragraph whose start has settled that text in place of its stand-in. Returns whether this is it.
  private func resume(_ parsed: ParsedBlock, after settled: SettledText?) -> Bool {
    guard settled?.lineOffset == window.lines[parsed.firstLine].place.offset, parsed.kind != .cell,
      let text = parsed.text
    else { return false }
    let endsInLine = parsed.firstLine < parsed.lastLine && window.lines[parsed.firstLine + 1].place.isRest
    parsed.text = settled?.joined(to: text, endsInLine: endsInLine)
    return true
  }

  private func attributes(of parsed: ParsedBlock, continuing earlier: Block?) -> Block.Fields {
    let place = window.place(ofLine: parsed.firstLine)
    let start = earlier?.range.lowerBound ?? place.offset(ofColumn: parsed.column)
    let end = parsed.endColumn.map(place.offset(ofColumn:)) ?? window.place(ofLine: parsed.lastLine).end
    let rank = path.count + (parsed.kind == .cell ? path.last ?? 0 : 0)
    return Block.Fields(
      id: earlier?.id ?? Block.ID(line: place.offset, rank: rank), kind: kind(of: parsed, continuing: earlier),
      range: start..<max(start, end), isSealed: pass.seals(parsed),
      followsBlankLine: earlier?.followsBlankLine ?? place.followsBlankLine, revision: revision)
  }

  /// A list's start, an item's box and a fence's label have left the window, so they come from the earlier version.
  private func kind(of parsed: ParsedBlock, continuing earlier: Block?) -> Block.Kind {
    // In cmark, even a later line can give an item its box.
    if case .item(var item) = parsed.kind, item.isChecked != nil, case .item(let known) = earlier?.kind {
      item.number = known.number
      return .item(item)
    }
    guard case .list(var list) = parsed.kind else { return parsed.isText ? parsed.kind : earlier?.kind ?? parsed.kind }
    let isCertain = pass == .commit ? parsed.children.last?.mayTurnTightAgain != true : pass.seals(parsed)
    let turnsLoose = isCertain && !list.isTight
    if case .list(let known) = earlier?.kind { list = known } else { list.isTight = true }
    if turnsLoose { list.isTight = false }
    return .list(list)
  }
}

extension Block {
  /// Sealed content is not compared: two versions of one block agree on as much as both have sealed.
  fileprivate func isUnchanged(in new: Self) -> Bool {
    guard hasSameAttributes(as: new) else { return false }
    guard children.hasOpenElements(of: new.children, by: { $0.revision == $1.revision }) else { return false }
    return inlines.hasOpenElements(of: new.inlines, by: ==) && lines.hasOpenElements(of: new.lines, by: ==)
  }

  fileprivate mutating func extend(over block: Block?) {
    if let end = block?.range.upperBound, end > range.upperBound { fields.range = range.lowerBound..<end }
  }
}
