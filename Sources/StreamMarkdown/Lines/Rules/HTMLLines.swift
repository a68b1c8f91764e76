import MDBytes

/// Gives lines to the ``HTMLReader``, and cmark the markdown that it makes of them.
extension LineRule {
  /// Keeps a line in the quotes that stand for open elements.
  static let htmlQuotes = LineRule(name: .markup, stage: .indent, triggers: [.within(.html)]) { line, context in
    context.continueQuotes(in: &line)
  }

  /// A line that starts with a tag or lies within an element, before any rule can take it for code.
  static let htmlLines = LineRule(name: .markup, stage: .any, triggers: [.start("<"), .within(.html)]) {
    line, context in
    if !line.isMade { context.offerToHTMLReader(line) }
  }

  /// Tags within a line of markdown.
  static let htmlTags = LineRule(name: .markup, stage: .written, triggers: [.byte("<")]) { line, context in
    let start = context.prefix.textStart
    let mayHaveAny =
      context.memory.html != nil || context.rules.contains(.documentMarkup) || line.text.has("#", at: start)
    guard mayHaveAny, !line.isMade, !line.text.has("<", at: start), line.text.contains(anyOf: "<") else { return }
    if Fence(in: line.text, at: start) == nil { context.readHTML(in: line) }
  }
}

extension LineRules {
  /// Four columns wide, so that tabs keep their stops.
  private static let quoteMarker = Array("  > ".utf8)

  /// Where the HTML starts that cmark has not seen.
  var heldHTMLOffset: Int? { memory.html?.wrappedValue.heldOffset }

  /// Returns the lines that cmark still has to see.
  mutating func finishHTML(isFinal: Bool) -> [SourceLine] {
    guard var reader = memory.html?.wrappedValue else { return [] }
    reader.endRun(isFinal: isFinal)
    return keep(reader)
  }

  fileprivate mutating func continueQuotes(in line: inout SourceLine) {
    for (index, element) in (memory.html?.wrappedValue.elements ?? []).enumerated() {
      guard let depth = element.quoteDepth, depth < containers.count, containers[depth].kind == .quote else { continue }
      let outer = LinePrefix(of: line.text, in: containers[..<depth], depthLimit: 0)
      if outer.matchedCount < depth {
        memory.html?.wrappedValue.elements[index].quoteDepth = nil
      } else if depth > 0, outer.first == line.text.count {
        line.replace(0..<line.text.count, with: Self.prefix(of: containers[...depth]))
      } else {
        let column = LinePrefix.column(after: line.text[..<outer.first]) - outer.indent
        let place = (outer.spaceStart..<outer.first).first { LinePrefix.column(after: line.text[..<$0]) >= column }
        line.insert(Self.quoteMarker, at: place ?? outer.first)
      }
    }
  }

  fileprivate mutating func offerToHTMLReader(_ line: SourceLine) {
    let reader = memory.html?.wrappedValue
    if reader?.isInCode == true || reader?.isInComment == true { return readHTML(in: line) }
    guard !isVerbatim || reader?.joinsLines == true else { return }
    guard prefix.first < line.text.count else {
      if reader?.skipsBlankLines == true { verdict = .drop } else { endHTMLRun(before: line) }
      return
    }
    let isInRun = reader?.isInRun == true
    let isInStructure = reader?.isIn(.table) == true || reader?.isIn(.list) == true
    let isCode = prefix.opensIndentedCode || (prefix.isIndented && paragraph == nil && !isInRun && !isInStructure)
    let isOnlyIndented = isInRun && prefix.isIndented && reader?.isLaidOut == true
    let isHTML = line.text.has("<", at: prefix.textStart) || reader?.joinsLines == true || isOnlyIndented
    if isHTML, !isCode, Fence(in: line.text, at: prefix.textStart) == nil { readHTML(in: line) }
    if verdict == nil { endHTMLRun(before: line) }
  }

  fileprivate mutating func readHTML(in line: SourceLine) {
    // The start of such a line has settled as prose.
    guard !line.place.isRest else { return }
    var reader = memory.html?.wrappedValue ?? HTMLReader(isDocument: rules.contains(.documentMarkup))
    let goesOn = reader.joinsLines || reader.isInCode
    let isWithinElement = reader.isInRun && prefix.opened.isEmpty && !reader.elements.isEmpty
    if !goesOn, !isWithinElement { reader.output.margins = margins(of: line) }
    if reader.heldOffset == nil {
      reader.output.start = line.place.offset
      reader.output.followsBlankLine = blankCount > 0 || lastEnd == 0
    }
    let first = reader.isInCode ? startOfCode(in: line) : goesOn ? prefix.first : prefix.textStart
    let staysOneLine = !goesOn && isHeadingOrRow(line)
    let isIndentedText = reader.isInRun && prefix.isIndented && reader.isLaidOut
    guard reader.read(line, from: first, staysOneLine: staysOneLine, isWhole: isLineWhole) || isIndentedText else {
      // It may have counted a `div`.
      reader.output = MadeLines()
      _ = keep(reader)
      return
    }
    reader.isInRun = true
    let hasMadeNothing = reader.output.lines.allSatisfy { $0.isBlank }
    if !goesOn, let innermost = prefix.opened.last, hasMadeNothing {
      // An empty item cannot interrupt a paragraph.
      if paragraph != nil, continuesContainers { reader.output.addBlankLine() }
      let markerEnd = line.place.offset(ofColumn: innermost.markerIndex) + 1
      reader.output.addMarkers(count: prefix.matchedCount + prefix.opened.count, endingAt: markerEnd)
    }
    var lines = keep(reader)
    if !lines.isEmpty { lines[0].surplusIndent = line.surplusIndent }
    verdict = .replace(lines)
  }

  private mutating func endHTMLRun(before line: SourceLine) {
    guard memory.html?.wrappedValue.isInRun == true else { return }
    let lines = finishHTML(isFinal: true)
    guard !lines.isEmpty else { return }
    // The held lines may open a quote, which the line was not given.
    var next = line
    let openedCount = lines.count { $0.place.quote != nil }
    for _ in 0..<openedCount { next.insert(Self.quoteMarker, at: prefix.first) }
    verdict = .replace(lines + [next])
  }

  /// Remembers the reader while it has anything to remember, and returns the lines that it has made.
  private mutating func keep(_ reader: HTMLReader) -> [SourceLine] {
    var reader = reader
    let lines = reader.output.lines.take()
    memory.html = reader.isInRun || !reader.elements.isEmpty ? Boxed(wrappedValue: reader) : nil
    return lines
  }

  private func isHeadingOrRow(_ line: SourceLine) -> Bool {
    if case .table = leaf, line.text.contains(anyOf: "|") { return true }
    return line.text.has("#", at: prefix.textStart) || line.text.has("|", at: prefix.textStart)
  }

  private func startOfCode(in line: SourceLine) -> Int { max(prefix.spaceStart, prefix.first - prefix.indent) }

  /// Those of the containers that a line continues and opens.
  private func margins(of line: SourceLine) -> [MadeLines.Margin] {
    let continued = (0..<prefix.matchedCount).map { MadeLines.Margin(indent: Self.prefix(of: containers[$0...$0])) }
    return continued
      + prefix.opened.map { container in
        guard container.kind != .quote else { return .quote() }
        let written = line.text[container.markerIndex...].prefix { !$0.isSpaceOrTab }
        let marker = repeatElement(UInt8.space, count: container.markerIndent) + Array(written)
        return .item(marker: marker + repeatElement(UInt8.space, count: max(1, container.width - marker.count)))
      }
  }
}
