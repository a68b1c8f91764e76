import MDBytes
import MDRender
import StreamMarkdown

/// Finds what is wrong with an answer's markdown.
struct Inspector {
  private let checker: Checker
  private let source: [UInt8]
  private let firstLine: Int
  private let lineStarts: [Int]
  private var found: [Finding] = []
  /// What is left of the leaf in hand, in which the next inline is looked for.
  private var rest = 0..<0

  init(source: [UInt8], firstLine: Int, checker: Checker) {
    self.checker = checker
    self.source = source
    self.firstLine = firstLine
    lineStarts = source.splitIntoLines().map(\.startIndex)
  }

  func line(at offset: Int) -> Int {
    firstLine + max(0, lineStarts.partitionPoint { $0 <= offset } - 1)
  }

  mutating func findings(in stream: MarkdownStream) -> [Finding] {
    for block in stream.blocks { inspect(block) }
    for limit in Limits.Kind.allCases where stream.exceededLimits.contains(limit) {
      add(.pastLimit, at: 0, "the markdown goes past a limit: \(limit)")
    }
    let leaves = stream.blocks.flatMap(\.leaves)
    let loop = source.withUnsafeBufferPointer(Repetition.spot)
    let spots = CodeFindings.spots(in: leaves, source: source) + ProseFindings.spots(in: leaves, source: source)
    for spot in spots + [loop].compactMap(\.self) { add(spot.kind, at: spot.offset, spot.message) }
    var seen: Set<Finding> = []
    return found.filter { seen.insert($0).inserted }.sorted { $0.line < $1.line }
  }

  private mutating func add(_ kind: Finding.Kind, at offset: Int, _ message: String) {
    found.append(Finding(kind, line: line(at: offset), message))
  }

  private mutating func inspect(_ block: Block) {
    rest = block.range
    for rule in checker.rules {
      if let message = rule.check(block) { add(.custom(rule.name), at: block.range.lowerBound, message) }
    }
    if case .code = block.kind { inspect(fence: block) }
    if case .table(let table) = block.kind { inspect(rows: block, columnCount: table.alignments.count) }
    for line in block.lines { inspectControls(in: line.text, at: locate(line.text), isCode: true) }
    for inline in block.inlines { inspect(inline) }
    for child in block.children { inspect(child) }
  }

  private mutating func inspect(fence block: Block) {
    let text = source[block.range]
    guard text.has("```", at: text.startIndex) || text.has("~~~", at: text.startIndex),
      line(at: text.endIndex) - line(at: text.startIndex) <= block.lines.count,
      // Indented code may itself start with a fence.
      block.lines.first.map({ text.starts(with: $0.text.utf8) && !$0.text.isEmpty }) != true
    else { return }
    add(.unclosedFence, at: text.startIndex, "the code fence is never closed")
  }

  private mutating func inspect(rows table: Block, columnCount: Int) {
    for row in table.children {
      guard let last = row.children.last else { continue }
      let tail = source[last.range.upperBound..<max(last.range.upperBound, row.range.upperBound)]
      let hasJoined = last.inlines.contains {
        if case .text(let text) = $0 { text.utf8.contains(anyOf: "|") } else { false }
      }
      if last.range.isEmpty, last.range.lowerBound == row.range.upperBound {
        add(.raggedTable, at: row.range.lowerBound, "the row has fewer than the header's \(columnCount) cells")
      } else if tail.contains(where: { !$0.isAny(of: "| \t") })
        || (hasJoined && !source[last.range].contains(text: "\\|"))
      {
        add(.raggedTable, at: row.range.lowerBound, "the row has more than the header's \(columnCount) cells")
      }
    }
  }

  private mutating func inspect(_ inline: Inline) {
    switch inline {
    case .text(let text):
      let offset = locate(text)
      inspectControls(in: text, at: offset, isCode: false)
      inspectMarkers(in: Array(text.utf8), at: offset)
    case .code(let text), .html(let text): inspectControls(in: text, at: locate(text), isCode: true)
    case .math(let formula): inspect(formula)
    case .softBreak, .lineBreak: break
    case .link(let link), .image(let link):
      for child in inline.children { inspect(child) }
      guard !checker.addresses.allowsLink(to: link.destination) else { break }
      add(.blockedLink, at: rest.lowerBound, "the link to '\(link.destination.prefix(60))' is blocked")
    default: for child in inline.children { inspect(child) }
    }
  }

  private mutating func inspect(_ formula: Inline.Math) {
    var offset: Int?
    for line in formula.tex.utf8.split(separator: .newline) {
      let start = locate(String(bytes: Array(line)))
      offset = offset ?? start
    }
    // Bare TeX has no delimiter to close.
    let before = source[..<(offset ?? rest.lowerBound)].droppingLast { $0.isWhitespace || $0 == ">" }
    let hasOpener = before.has("$$", at: before.endIndex - 2) || before.has("\\[", at: before.endIndex - 2)
    if formula.isDisplay, hasOpener, !source[rest].contains(anyOf: "$\\") {
      add(.unclosedFormula, at: offset ?? rest.lowerBound, "the formula is never closed")
    } else if !formula.converts {
      add(.unconvertedTeX, at: offset ?? rest.lowerBound, "the TeX '\(formula.tex.prefix(60))' does not convert")
    }
  }

  private mutating func inspectControls(in text: String, at offset: Int, isCode: Bool) {
    let control = text.unicodeScalars.first { scalar in
      scalar.properties.generalCategory == .control
        ? scalar != "\t" && scalar != "\n" : isCode && scalar.properties.isBidiControl && scalar.value > 0x2029
    }
    guard let control else { return }
    add(.controlCharacter, at: offset, "there is a control character, \(control.escaped(asASCII: true))")
  }

  /// A marker that the model escaped is meant to show.
  private mutating func inspectMarkers(in text: [UInt8], at offset: Int) {
    guard source[offset...].starts(with: text) else { return }
    if text.elementsEqual("$$".utf8) || text.contains(text: "\\(") {
      add(.unclosedFormula, at: offset, "the formula is never closed")
    }
    for marker in LeftoverMarkers(text: text).found { add(.leftoverMarker, at: offset, "'\(marker)' has no partner") }
  }

  /// Where the text is in the rest of the leaf. An escape or an entity hides it, and then the last place will do.
  private mutating func locate(_ text: String) -> Int {
    let start = rest.prefix(1024).first { source[$0..<rest.upperBound].starts(with: text.utf8) }
    guard let start else { return rest.lowerBound }
    rest = start + text.utf8.count..<rest.upperBound
    return start
  }
}
