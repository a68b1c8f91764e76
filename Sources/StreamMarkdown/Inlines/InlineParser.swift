import MDBytes

/// Makes the inlines of a leaf. While the leaf grows, it keeps those before the scanner's last cut.
///
/// A span that is still open is wrapped around its inlines as a node. No closer is ever written, so none can show.
struct InlineParser: Sendable {
  /// It may only grow.
  var text: LeafText
  private var scanner: InlineScanner
  /// Until the parser is finished, it holds only the inlines before `decidedEnd`.
  private(set) var builder: InlineBuilder
  private var decidedEnd = 0
  private var endsInPlainText = false

  /// - Parameter content: What the leaf has sealed before this text.
  init(_ text: LeafText, after content: consuming InlineContent = InlineContent(), grammar: InlineGrammar) {
    builder = InlineBuilder(content: content)
    self.text = text
    scanner = InlineScanner(grammar: grammar)
  }

  /// How many bytes the scanner has yet to read for good.
  var unreadCount: Int { text.count - scanner.index }

  /// Whether the inlines depend on nothing but the text: no sealed start, no definition, and not cmark.
  var isSelfContained: Bool { !scanner.mayNeedCMark && builder.content.ranges.sealedEndIndex == 0 }

  /// Adds to the text. Returns whether that only lengthens the plain text that the last inlines ended in.
  mutating func append(_ bytes: Bytes) -> Bool {
    let findingCount = scanner.findingCount
    text.bytes.append(bytes)
    text.bytes.withBytes { scanner.scanDecided($0) }
    return endsInPlainText && scanner.index == text.count && scanner.findingCount == findingCount
  }

  /// The inlines of the text so far.
  mutating func preview(ending: Ending, definitions: DefinitionLookup) -> InlineBuilder {
    let text = text
    text.bytes.withBytes { bytes in
      scanner.scanDecided(bytes)
      guard scanner.cut > decidedEnd else { return }
      let stretch = Stretch(bytes: bytes, range: decidedEnd..<scanner.cut, tokens: scanner.takeTokensBeforeCut()[...])
      stretch.build(into: &builder, in: text, grammar: scanner.grammar, cost: scanner.cost, definitions: definitions)
      decidedEnd = scanner.cut
    }
    endsInPlainText = scanner.endsInPlainText(count: text.count)
    var whole = builder
    var rest = scanner
    Self.finish(text, from: decidedEnd, with: &rest, into: &whole, ending: ending, definitions: definitions)
    return whole
  }

  /// Gives the builder the inlines of the text as it ends here. The text can grow no more after that.
  mutating func finish(ending: Ending, definitions: DefinitionLookup) {
    Self.finish(text, from: decidedEnd, with: &scanner, into: &builder, ending: ending, definitions: definitions)
  }

  private static func finish(
    _ text: LeafText, from decidedEnd: Int, with scanner: inout InlineScanner, into builder: inout InlineBuilder,
    ending: Ending, definitions: DefinitionLookup
  ) {
    text.bytes.withBytes { bytes in
      var lookahead = Lookahead(bytes, ending: ending)
      scanner.scanRest(&lookahead)
      let syntax = OpenSyntax(of: scanner, in: &lookahead)
      var start = decidedEnd
      var tokens = scanner.tokens[...]
      // The stretches lie between the openers.
      for index in 0...syntax.openers.count {
        let end = max(start, index < syntax.openers.count ? syntax.openers[index].range.lowerBound : syntax.end)
        tokens = tokens.drop { $0.range.lowerBound < start }
        let stretch = Stretch(bytes: bytes, range: start..<end, tokens: tokens.prefix { $0.range.upperBound <= end })
        stretch.build(into: &builder, in: text, grammar: scanner.grammar, cost: scanner.cost, definitions: definitions)
        guard index < syntax.openers.count else { break }
        tokens = tokens.dropFirst(stretch.tokens.count)
        for span in syntax.openers[index].spans where !builder.isOpen(span) { builder.open(span) }
        start = syntax.openers[index].range.upperBound
      }
    }
    builder.closeAllSpans()
  }
}
