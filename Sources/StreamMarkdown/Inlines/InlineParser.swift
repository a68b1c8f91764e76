import MDBytes

/// Makes the inlines of a leaf. While the leaf grows, it keeps those before the scanner's last cut.
///
/// A span that is still open is wrapped around its inlines as a node. No closer is ever written, so none can show.
struct InlineParser: Sendable {
  /// It may only grow.
  var text: LeafText
  private var scanner: InlineScanner
  private var decided = InlineBuilder()
  private var decidedEnd = 0

  init(_ text: LeafText, grammar: InlineGrammar) {
    self.text = text
    scanner = InlineScanner(grammar: grammar)
  }

  /// How many bytes the next call has to read.
  var unreadCount: Int { text.count - scanner.index }

  /// The inlines of the text so far. Unless it is streaming, this must be the first call.
  mutating func inlines(ending: Ending, definitions: DefinitionLookup) -> InlineBuilder {
    let text = text
    return text.bytes.withUnsafeBufferPointer { bytes in
      if ending.isStreaming {
        scanner.scanDecided(bytes)
        if scanner.cut > decidedEnd {
          let stretch = Stretch(
            bytes: bytes, range: decidedEnd..<scanner.cut, tokens: scanner.takeTokensBeforeCut()[...])
          stretch.build(into: &decided, in: text, by: scanner, definitions: definitions)
          decidedEnd = scanner.cut
        }
      }
      var lookahead = Lookahead(bytes, ending: ending)
      var tail = scanner
      tail.scanRest(&lookahead)
      return build(OpenSyntax(of: tail, in: &lookahead), of: tail, in: bytes, definitions: definitions)
    }
  }

  private func build(_ syntax: OpenSyntax, of tail: InlineScanner, in bytes: Bytes, definitions: DefinitionLookup)
    -> InlineBuilder
  {
    var builder = decided
    var start = decidedEnd
    var tokens = tail.tokens[...]
    func add(upTo end: Int) {
      let inside = tokens.drop { $0.range.lowerBound < start }.prefix { $0.range.upperBound <= end }
      tokens = tokens[inside.endIndex...]
      let stretch = Stretch(bytes: bytes, range: start..<max(start, end), tokens: inside)
      stretch.build(into: &builder, in: text, by: tail, definitions: definitions)
    }
    for opener in syntax.openers {
      add(upTo: opener.range.lowerBound)
      for span in opener.spans where !builder.isOpen(span) { builder.open(span) }
      start = opener.range.upperBound
    }
    add(upTo: syntax.end)
    builder.closeAllSpans()
    return builder
  }
}
