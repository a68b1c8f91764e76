import CCmark
import MDBytes

/// One run of cmark's block pass. It feeds cmark line by line, and notes what cmark forgets or gets wrong by the end.
struct BlockPass {
  private let session: CMarkSession
  private var watcher = DefinitionWatcher()

  /// Finds the blocks of the window, and then of `lines`, which join it as `rules` leave them.
  ///
  /// - Parameters:
  ///   - ending: What may follow the last of the lines. Unless that is `whole`, a lone header is a table.
  ///   - isLast: Whether no line follows, so that none can be held.
  ///   - line: Memory for the line in hand.
  static func run(
    on window: inout Window, adding lines: Window, in line: inout SourceLine, rules: inout LineRules, ending: Ending,
    isLast: Bool
  ) -> [ParsedBlock] {
    let isLineOpen = ending != .whole && !lines.lines.isEmpty
    let blocks: [ParsedBlock]? = CMarkSession.run(dialect: rules.dialect) { session in
      var pass = BlockPass(session: session, window: &window)
      let isPreview = ending != .whole && !isLast
      if isPreview, rules.showsHeldLines { pass.add(rules.finishClaim(), to: &window, rules: &rules) }
      for index in lines.lines.indices {
        lines.withText(ofLine: index) { line.reset(to: $0, at: lines.place(ofLine: index)) }
        if line.place.mayNeedRepair { line.repair() }
        pass.add(&line, to: &window, rules: &rules, isWhole: !ending.isLineOpen)
      }
      if isLast { pass.add(rules.finishClaim(), to: &window, rules: &rules) }
      if rules.memory.html != nil, isLast || isPreview {
        pass.add(rules.finishHTML(isFinal: isLast), to: &window, rules: &rules)
      }
      if ending != .whole, let row = rules.missingDelimiterRow {
        window.append(row, at: window.place(ofLine: window.lines.count - 1))
        pass.feed(line: window.lines.count - 1, of: &window)
        guard session.root?.lastBlock.isTable == true else { return nil }
      }
      return pass.finish(window, dialect: rules.dialect, unfinishedLine: isLineOpen ? line.text[...] : nil)
    }
    if let blocks { return blocks }
    // cmark has refused the header, and the row that was made up for it must not show as text.
    window.removeLines(from: window.lines.count - 1)
    return CMarkSession.run(dialect: rules.dialect) {
      let pass = BlockPass(session: $0, window: &window)
      return pass.finish(window, dialect: rules.dialect, unfinishedLine: nil)
    }
  }

  private init(session: CMarkSession, window: inout Window) {
    self.session = session
    for line in window.lines.indices { feed(line: line, of: &window) }
  }

  private func finish(_ window: Window, dialect: Dialect, unfinishedLine: ArraySlice<UInt8>?) -> [ParsedBlock] {
    guard let root = session.root else { return [] }
    let openLeaf = BlockReader.openLeaf(of: root, unfinishedLine: unfinishedLine)
    session.finishBlocks()
    var reader = BlockReader(
      window: window, usesMarks: dialect.usesMarks, rules: dialect.rules, openLeaf: openLeaf,
      definitions: watcher.paragraphs[...])
    return reader.children(of: root)
  }

  private mutating func feed(line: Int, of window: inout Window) {
    window.withTerminatedText(ofLine: line, session.feed)
    window.note(textColumn: session.textColumn ?? 0, ofLine: line)
    let mayDefine =
      !watcher.paragraphs.isEmpty || window.withText(ofLine: line) { $0.find(UInt8(ascii: "[")) < $0.count }
    if mayDefine, let root = session.root { watcher.observe(root.lastBlock, afterLine: line) }
  }

  /// Passes a new line through the rules, into the window and to cmark.
  private mutating func add(_ line: inout SourceLine, to window: inout Window, rules: inout LineRules, isWhole: Bool) {
    switch rules.prepare(&line, isWhole: isWhole) {
    case .drop: return
    case .endBlockFirst:
      var blank = SourceLine(text: rules.fullPrefix, place: window.placeAfterEnd)
      add(&blank, to: &window, rules: &rules, isWhole: true)
      rules.readPrefix(of: line)
    case .replace(let lines):
      return add(lines, to: &window, rules: &rules, replacementCount: line.replacementCount + 1, isWhole: isWhole)
    case .keep: break
    }
    line.text.withUnsafeBufferPointer { window.append($0, at: line.place) }
    feed(line: window.lines.count - 1, of: &window)
    rules.observe(line, outcome: outcome(ofLine: window.lines.count - 1))
  }

  /// Adds the lines that a rule has put in place of one.
  private mutating func add(
    _ lines: [SourceLine], to window: inout Window, rules: inout LineRules, replacementCount: Int = 1,
    isWhole: Bool = true
  ) {
    for (index, var line) in lines.enumerated() {
      line.replacementCount = replacementCount
      add(&line, to: &window, rules: &rules, isWhole: isWhole || index < lines.count - 1)
    }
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
        outcome.leaf = kind(ofLeaf: node)
        outcome.isLeafNew = isNew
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
    case CMARK_NODE_CODE_BLOCK where node.hasContent: node.isFenced ? .openFence : .indentedCode
    case CMARK_NODE_HTML_BLOCK: node.hasContent ? .openHTML : .other
    default: node.isTable ? .table(columnCount: Int(cmark_gfm_extensions_get_table_columns(node.pointer))) : .other
    }
  }
}
