import MDBytes

/// Makes the inlines of a leaf. While the leaf grows, it keeps those before the scanner's last cut.
///
/// A span that is still open is wrapped around its inlines as a node. No closer is ever written, so none can show.
struct InlineParser: Sendable {
  /// It may only grow.
  var text: LeafText
  private var scanner: InlineScanner
  private var decided: InlineBuilder
  private var decidedEnd = 0
  private var endsInPlainText = false

  /// - Parameter content: What the leaf has sealed before this text.
  init(_ text: LeafText, after content: InlineContent = InlineContent(), grammar: InlineGrammar) {
    decided = InlineBuilder(after: content)
    self.text = text
    scanner = InlineScanner(grammar: grammar)
  }

  /// How many bytes the scanner has yet to read for good.
  var unreadCount: Int { text.count - scanner.index }

  /// Adds to the text. Returns whether that only lengthens the plain text that the last inlines ended in.
  mutating func append(_ bytes: Bytes) -> Bool {
    let findingCount = scanner.findingCount
    text.bytes += bytes
    text.bytes.withUnsafeBufferPointer { scanner.scanDecided($0) }
    return endsInPlainText && scanner.index == text.count && scanner.findingCount == findingCount
  }

  /// The inlines of a text that will not grow.
  static func inlines(
    of text: LeafText, ending: Ending, into builder: inout InlineBuilder, grammar: InlineGrammar,
    definitions: DefinitionLookup
  ) {
    var scanner = InlineScanner(grammar: grammar)
    buildRest(of: text, from: 0, ending: ending, by: &scanner, into: &builder, definitions: definitions)
  }

  /// The inlines of the text so far.
  mutating func preview(ending: Ending, definitions: DefinitionLookup) -> InlineBuilder {
    let text = text
    text.bytes.withUnsafeBufferPointer { bytes in
      scanner.scanDecided(bytes)
      guard scanner.cut > decidedEnd else { return }
      let stretch = Stretch(bytes: bytes, range: decidedEnd..<scanner.cut, tokens: scanner.takeTokensBeforeCut()[...])
      stretch.build(into: &decided, in: text, by: scanner, definitions: definitions)
      decidedEnd = scanner.cut
    }
    endsInPlainText = scanner.endsInPlainText(count: text.count)
    var tail = scanner
    var builder = decided
    Self.buildRest(of: text, from: decidedEnd, ending: ending, by: &tail, into: &builder, definitions: definitions)
    return builder
  }

  private static func buildRest(
    of text: LeafText, from first: Int, ending: Ending, by scanner: inout InlineScanner,
    into builder: inout InlineBuilder, definitions: DefinitionLookup
  ) {
    text.bytes.withUnsafeBufferPointer { bytes in
      var lookahead = Lookahead(bytes, ending: ending)
      scanner.scanRest(&lookahead)
      let syntax = OpenSyntax(of: scanner, in: &lookahead)
      var start = first
      var tokenStart = 0
      // The stretches lie between the openers.
      for index in 0...syntax.openers.count {
        let end = max(start, index < syntax.openers.count ? syntax.openers[index].range.lowerBound : syntax.end)
        let tokens = scanner.tokens[tokenStart...].drop { $0.range.lowerBound < start }.prefix {
          $0.range.upperBound <= end
        }
        tokenStart = tokens.endIndex
        let stretch = Stretch(bytes: bytes, range: start..<end, tokens: tokens)
        stretch.build(into: &builder, in: text, by: scanner, definitions: definitions)
        guard index < syntax.openers.count else { break }
        for span in syntax.openers[index].spans where !builder.isOpen(span) { builder.open(span) }
        start = syntax.openers[index].range.upperBound
      }
      builder.closeAllSpans()
    }
  }
}
