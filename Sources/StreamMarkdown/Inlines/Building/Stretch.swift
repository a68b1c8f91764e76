import MDBytes

/// The definitions that some labels may need, as the content of a paragraph.
typealias DefinitionLookup = (_ keys: [String]) -> [UInt8]

/// A part of a leaf with its tokens. It becomes inlines by itself, unless it holds what only cmark can read.
struct Stretch {
  let bytes: Bytes
  let range: Range<Int>
  let tokens: ArraySlice<Token>

  func build(
    into builder: inout InlineBuilder, in text: LeafText, grammar: InlineGrammar, cost: InlineCost,
    definitions: DefinitionLookup
  ) {
    guard tokens.contains(where: { $0.mayNeedCMark }) else { return buildAlone(into: &builder, in: text) }
    let handover = Handover(self)
    let keys = LinkLabel.keys(in: handover.text)
    let defined = keys.isEmpty ? [] : definitions(keys)
    if defined.isEmpty, !tokens.contains(where: { $0.isForeign }) {
      builder.openKeys += keys
      return buildAlone(into: &builder, in: text)
    }
    if let limit = cost.exceededLimit(of: grammar.limits, size: range.count) {
      builder.exceededLimit = limit
      return buildAsWritten(into: &builder, in: text, lineEnd: grammar.dialect.softBreak)
    }
    let inlines = InlineReader(grammar: grammar, handover: handover).read([handover.text], definitions: defined)[0]
    if inlines.hasLooseBracket { builder.openKeys += keys }
    if inlines.depth >= grammar.limits.spanDepth { builder.exceededLimit = .spanDepth }
    var locator = InlineLocator(in: self)
    for inline in inlines { builder.add(inline, at: locator.ranges(of: inline).map(text.sourceRange)) }
  }

  private func buildAlone(into builder: inout InlineBuilder, in text: LeafText) {
    var start = range.lowerBound
    for token in tokens {
      switch token.kind {
      case .text, .literal, .labelEnd, .foreign, .replaced: continue
      case .inline(let inline), .node(let inline):
        addText(start..<token.range.lowerBound, to: &builder, in: text)
        builder.add(inline, at: CollectionOfOne(text.sourceRange(of: token.range)))
      case .start(let span):
        addText(start..<token.range.lowerBound, to: &builder, in: text)
        builder.open(span)
      case .end:
        addText(start..<token.range.lowerBound, to: &builder, in: text)
        builder.closeSpan()
      }
      start = token.range.upperBound
    }
    addText(start..<range.upperBound, to: &builder, in: text)
  }

  private func buildAsWritten(into builder: inout InlineBuilder, in text: LeafText, lineEnd: Inline) {
    for line in bytes[range].split(separator: .newline, omittingEmptySubsequences: false) {
      addText(line.indices, to: &builder, in: text)
      guard line.endIndex < range.upperBound else { return }
      builder.add(lineEnd, at: [text.sourceRange(of: line.endIndex..<line.endIndex + 1)])
    }
  }

  private func addText(_ range: Range<Int>, to builder: inout InlineBuilder, in text: LeafText) {
    guard !range.isEmpty else { return }
    builder.add(.text(String(valid: bytes.part(range))), at: CollectionOfOne(text.sourceRange(of: range)))
  }
}

/// A stretch, written so that cmark's inline pass reads it as the rules have.
struct Handover {
  private(set) var text: [UInt8] = []
  /// The nodes that the text names by number, each with its source.
  private(set) var nodes: [(inline: Inline, source: Bytes)] = []
  private(set) var hasMarks = false

  init(_ stretch: Stretch) {
    var start = stretch.range.lowerBound
    for token in stretch.tokens {
      text += stretch.bytes.part(start..<token.range.lowerBound)
      add(token, source: stretch.bytes.part(token.range))
      start = token.range.upperBound
    }
    text += stretch.bytes.part(start..<stretch.range.upperBound)
    // cmark would trim the space before an open span.
    if text.last?.isWhitespace == true { add(.glue) }
  }

  private mutating func add(_ token: Token, source: Bytes) {
    switch token.kind {
    case .node(let inline):
      add(.nodeStart)
      text += String(nodes.count).utf8
      add(.nodeEnd)
      nodes.append((inline, source))
    case .literal:
      for byte in source {
        if byte.isPunctuation { text.append("\\") }
        text.append(byte)
      }
    case .replaced: break
    default: text += source
    }
    text += token.hint
  }

  private mutating func add(_ mark: Mark) {
    text += mark.bytes
    hasMarks = true
  }
}
