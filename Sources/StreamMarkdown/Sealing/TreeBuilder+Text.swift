extension TreeBuilder {
  /// Fills in a paragraph, heading or cell. Returns false if it held only definitions and shows nothing.
  mutating func readText(_ parsed: ParsedBlock.Text, into fields: inout Block.Fields, settled: SharedList<Inline>)
    -> Bool
  {
    var text = parsed
    var learned: [LinkDefinition] = []
    if fields.isSealed, let paragraph = text.definitions {
      learned = LinkDefinition.all(in: paragraph, parser: &parser)
      if references.mustShow(learned) {
        // It is parsed before it is learned, so that its own label stays as written.
        let whole = paragraph.suffix(text.source.count).elementsEqual(text.source) ? paragraph : paragraph + text.source
        text = ParsedBlock.Text(source: whole)
        text.inlines = references.inlines(of: whole, parser: &parser)
      } else {
        references.learn(learned)
        learned = []
      }
    }
    guard !text.isHidden else { return false }

    let labels = references.resolve(&text, parser: &parser, distrustingWindow: windowHasDefinitions)
    references.learn(learned)
    fields.hasUnresolvedReference = !labels.isEmpty
    if fields.isSealed, !labels.isEmpty {
      references.wait(References.Use(path: path, source: text.source, settledCount: settled.count), for: labels)
    }

    var inlines = settled
    let standIn = settled.isEmpty ? 0 : SettledLines.standInInlineCount
    let settledCount =
      fields.isSealed ? text.inlines.count : max(standIn, fields.range.count > settlingSize ? settle(text) : 0)
    inlines.sealed.append(contentsOf: text.inlines.part(standIn..<settledCount))
    inlines.open = text.inlines.part(settledCount..<text.inlines.count)
    fields.content = .inlines(inlines)
    return true
  }

  /// Lets the first lines of a long open paragraph settle, and returns how many inlines they hold.
  private mutating func settle(_ text: ParsedBlock.Text) -> Int {
    guard pass == .commit, text.definitions == nil,
      let (lines, lineCount) = SettledLines.candidate(in: text.source, minimumSize: settlingSize)
    else { return 0 }
    // A word after the lines makes cmark keep their last break.
    let inlines = Array(references.inlines(of: lines + SettledLines.standIn, parser: &parser).dropLast())
    guard SettledLines.areClosed(inlines, source: lines), text.inlines.starts(with: inlines) else { return 0 }
    settledLines = lineCount
    return inlines.count
  }
}

extension [Inline] {
  /// Avoids a copy in the usual cases, all or nothing.
  fileprivate func part(_ range: Range<Int>) -> [Inline] {
    range.isEmpty ? [] : range == indices ? self : Array(self[range])
  }
}
