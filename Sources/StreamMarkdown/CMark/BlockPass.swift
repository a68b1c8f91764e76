import CCmark

/// Feeds cmark line by line, and notes what it forgets or gets wrong by the end.
struct BlockPass {
  let session: CMarkSession
  private(set) var watcher = DefinitionWatcher()
  /// For each line of a paragraph or table, where its text starts.
  private(set) var textColumns: [Int] = []
  /// The lines of code that cmark was spared, by the first line of their block that it got.
  private(set) var sparedCode: [Int: [CodeLine]] = [:]
  private let takesShortcuts: Bool

  init(session: CMarkSession, lineCount: Int, takesShortcuts: Bool) {
    self.takesShortcuts = takesShortcuts
    self.session = session
    textColumns.reserveCapacity(lineCount)
  }

  /// Feeds the window, and then `lines`, which join it as `rules` leave them. Returns the last of those.
  mutating func run(on window: inout Window, adding lines: Window, rules: inout LineRules, ending: Ending) -> [UInt8]? {
    for line in window.lines.indices { feed(line: line, of: window) }
    window.reserveRoom(for: lines)
    var line = SourceLine(text: [], place: Place(offset: 0, end: 0, followsBlankLine: false))
    var index = 0
    while index < lines.lines.count {
      line.text.removeAll(keepingCapacity: true)
      lines.withText(ofLine: index) { line.text += $0 }
      line.place = lines.place(ofLine: index)
      add(&line, to: &window, rules: &rules, isWhole: !ending.isLineOpen)
      index += 1
      guard case .fence = rules.leaf, takesShortcuts, let block = session.root?.lastBlock,
        block.startLine == window.lines.count - 1,
        let fence = OpenFence(opener: line.text[...], column: block.startColumn, rules: rules)
      else { continue }
      // cmark gets the last of them, which tells where the block ends.
      var code = fence.code(in: lines, from: index)
      guard code.popLast() != nil else { continue }
      sparedCode[window.lines.count] = code
      index += code.count
    }

    if ending != .whole, let row = rules.missingDelimiterRow {
      window.append(row, at: window.place(ofLine: window.lines.count - 1))
      feed(line: window.lines.count - 1, of: window)
    }
    return lines.lines.isEmpty ? nil : line.text
  }

  private mutating func feed(line: Int, of window: Window) {
    window.withTerminatedText(ofLine: line, session.feed)
    textColumns.append(session.textColumn ?? 0)
    if let root = session.root { watcher.observe(root.lastBlock, afterLine: line) }
  }

  /// Passes a new line through the rules, into the window and to cmark.
  private mutating func add(_ line: inout SourceLine, to window: inout Window, rules: inout LineRules, isWhole: Bool) {
    switch rules.prepare(&line, isWhole: isWhole) {
    case .drop: return
    case .endBlockFirst:
      let end = window.place(ofLine: window.lines.count - 1).end
      var blank = SourceLine(text: rules.fullPrefix, place: Place(offset: end, end: end, followsBlankLine: false))
      add(&blank, to: &window, rules: &rules, isWhole: true)
      rules.readPrefix(of: line)
    case .keep: break
    }
    line.text.withUnsafeBufferPointer { window.append($0, at: line.place) }
    feed(line: window.lines.count - 1, of: window)
    rules.observe(line, outcome: outcome(ofLine: window.lines.count - 1))
  }

  private func outcome(ofLine line: Int) -> LineOutcome {
    var outcome = LineOutcome()
    var last = session.root?.lastChild
    while let node = last {
      let isNew = node.startLine == line
      switch node.type {
      case CMARK_NODE_LIST: break
      case CMARK_NODE_ITEM, CMARK_NODE_BLOCK_QUOTE:
        outcome.containerCount += 1
        outcome.newContainerCount += isNew ? 1 : 0
      default:
        (outcome.leaf, outcome.isLeafNew) = (kind(ofLeaf: node), isNew)
        return outcome
      }
      last = node.lastChild
    }
    return outcome
  }

  /// cmark moves the content of a code or HTML block elsewhere when it closes it.
  private func kind(ofLeaf node: CMarkNode) -> LineOutcome.Leaf {
    switch node.type {
    case CMARK_NODE_PARAGRAPH: .paragraph
    case CMARK_NODE_CODE_BLOCK: node.isFenced && node.hasContent ? .openFence : .other
    case CMARK_NODE_HTML_BLOCK: node.hasContent ? .openHTML : .other
    default: node.isTable ? .table(columnCount: Int(cmark_gfm_extensions_get_table_columns(node.pointer))) : .other
    }
  }
}
