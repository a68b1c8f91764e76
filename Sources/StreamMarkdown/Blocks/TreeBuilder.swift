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

  /// Changes the open blocks in place, and adds the new ones.
  ///
  /// - Parameters:
  ///   - children: As the last commit left them. At most the last one is open.
  ///   - parsed: The children in the window.
  ///   - shown: The children that the caller saw last. Those that come out the same keep their revision.
  mutating func update(
    _ children: inout SharedList<Block>, to parsed: [ParsedBlock], shown: SharedList<Block>?, leaves: inout LeafParser
  ) {
    var continued = children.sealedEndIndex < children.endIndex ? children.removeLast() : nil
    let sealedEnd = children.isEmpty ? -1 : children.with(children.endIndex - 1) { $0.range.upperBound }
    path.append(0)
    for child in parsed where !isContext(child, sealedEnd: sealedEnd) {
      path[path.count - 1] = children.endIndex
      if case .item = child.kind { number(child, after: children, rules: leaves.grammar.dialect.rules) }
      let old = shown?.element(at: children.endIndex)
      var block = start(child, continuing: continued.take())
      if child.holdsBlocks {
        update(&block.fields.children, to: child.children, shown: old?.children, leaves: &leaves)
        block.fields.extend(to: block.children.last?.range.upperBound)
      } else if !fill(&block.fields, from: child, leaves: &leaves) {
        continue
      }
      if let old, old.isUnchanged(in: block) { block = old }
      if block.isSealed { children.appendSealed(block) } else { children.append(open: block) }
    }
    path.removeLast()
  }

  private func number(_ block: ParsedBlock, after siblings: SharedList<Block>, rules: Dialect.Rules) {
    guard case .item(var item) = block.kind, let written = item.number, case .item(let last) = siblings.last?.kind,
      let lastNumber = last.number, case .item(let start) = siblings.first?.kind
    else { return }
    // `1.` `1.` `1.` leaves the counting to the reader. Any other number may be a rank, a step or an answer.
    let isLazy = written <= 1 && (last.isCounted || (siblings.count == 1 && written == start.number))
    item.isCounted = isLazy && rules.contains(.itemNumbers)
    item.number = rules.contains(.itemNumbers) && !isLazy ? written : lastNumber + 1
    block.kind = .item(item)
  }

  /// Whether the block is a stand-in, or was dealt with in an earlier commit.
  private func isContext(_ block: ParsedBlock, sealedEnd: Int) -> Bool {
    let offset = window.lines[block.firstLine].place.offset
    guard offset >= sealedEnd else { return true }
    return offset < window.safePrefix && (block.isText || block.kind.isRow)
  }

  /// Gives a block its attributes. What an open one has sealed stays in it.
  ///
  /// This and the next are kept out of the recursion, whose frames must fit a small stack even in a debug build.
  private func start(_ parsed: ParsedBlock, continuing open: consuming Block?) -> Block {
    let end = end(of: parsed)
    // A paragraph that turns into a table starts afresh.
    guard var block = consume open, parsed.isText || !block.kind.isParagraph else { return new(parsed, endingAt: end) }
    let start = block.range.lowerBound
    let earlierEnd = block.range.upperBound
    block.fields.kind = kind(of: parsed, continuing: block.kind)
    block.fields.range = start..<max(start, end)
    block.fields.isSealed = pass.seals(parsed)
    block.fields.revision = revision
    if case .lines = parsed.leaf { block.fields.extend(to: earlierEnd) }
    if parsed.isText { block.fields.text = InlineContent() }
    return block
  }

  /// Gives a leaf its text or its new lines. Returns false if it has nothing to show.
  private func fill(_ fields: inout Block.Fields, from parsed: ParsedBlock, leaves: inout LeafParser) -> Bool {
    if case .formulas(let formulas) = parsed.leaf {
      fields.text = formulas.content(ending: pass.ending(of: parsed), isSealed: fields.isSealed)
      return !fields.text.inlines.isEmpty
    }
    guard case .lines(let lines) = parsed.leaf else {
      let isResumed = leaves.settled != nil && resume(parsed, after: leaves.settled)
      return leaves.read(parsed, into: &fields, at: path, ending: pass.ending(of: parsed), isResumed: isResumed)
    }
    fields.hasClosingFence = lines.isFenced && parsed.lastLine == lines.contentLines.upperBound
    // A fence that the dialect has made up takes no room in the source.
    let opener = window.lines[parsed.firstLine].place.sourceRange
    fields.isFenceWritten = lines.isFenced && !opener.isEmpty
    for line in lines.new {
      if case .preview = pass { fields.lines.append(open: line) } else { fields.lines.appendSealed(line) }
    }
    return true
  }

  /// Gives the paragraph whose start has settled that text in place of its stand-in. Returns whether this is it.
  private func resume(_ parsed: ParsedBlock, after settled: SettledText?) -> Bool {
    guard settled?.lineOffset == window.lines[parsed.firstLine].place.offset, !parsed.kind.isCell,
      let text = parsed.text
    else { return false }
    let endsInLine = parsed.firstLine < parsed.lastLine && window.lines[parsed.firstLine + 1].place.isRest
    parsed.text = settled?.joined(to: text, endsInLine: endsInLine)
    return true
  }

  private func new(_ parsed: ParsedBlock, endingAt end: Int) -> Block {
    let place = window.place(ofLine: parsed.firstLine)
    let start = place.offset(ofColumn: parsed.column)
    let rank = path.count + (parsed.kind.isCell ? path.last ?? 0 : 0)
    return Block(
      Block.Fields(
        id: Block.ID(line: place.offset, rank: rank), kind: kind(of: parsed, continuing: nil),
        range: start..<max(start, end), isSealed: pass.seals(parsed), followsBlankLine: place.followsBlankLine,
        revision: revision))
  }

  private func end(of parsed: ParsedBlock) -> Int {
    guard let column = parsed.endColumn else { return window.lines[parsed.lastLine].place.end }
    return window.place(ofLine: parsed.firstLine).offset(ofColumn: column)
  }

  /// A list's start, an item's box and a fence's label have left the window, so they come from the earlier version.
  private func kind(of parsed: ParsedBlock, continuing earlier: Block.Kind?) -> Block.Kind {
    // In cmark, even a later line can give an item its box.
    if case .item(var item) = parsed.kind, item.isChecked != nil, case .item(let known) = earlier {
      item.number = known.number
      return .item(item)
    }
    guard case .list(var list) = parsed.kind else { return parsed.isText ? parsed.kind : earlier ?? parsed.kind }
    let isCertain = pass == .commit ? parsed.children.last?.mayTurnTightAgain != true : pass.seals(parsed)
    let turnsLoose = isCertain && !list.isTight
    if case .list(let known) = earlier { list = known } else { list.isTight = true }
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
}

extension Block.Fields {
  fileprivate mutating func extend(to end: Int?) {
    if let end, end > range.upperBound { range = range.lowerBound..<end }
  }
}
