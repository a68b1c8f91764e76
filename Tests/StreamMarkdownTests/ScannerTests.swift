import MDBytes
import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct ScannerTests {
  private func scanner(after text: String, dialect: Dialect = .chat) -> InlineScanner {
    var scanner = InlineScanner(grammar: InlineGrammar(dialect: dialect, limits: Limits()))
    text.withBytes { scanner.scanDecided($0) }
    return scanner
  }

  /// The `‸` stands where the scanner should stop.
  @Test(arguments: [
    "plain words‸", "a ‸**", "a **b‸", "a ‸`b c", "a `b` c‸", "a ‸$x^2", "a $5 and more‸", "a ‸&am", "[a‸](http://b",
    "a ‸\\[ x^2\n= y", "see http‸://a.b", "a ‸<su",
  ])
  func stopsBeforeWhatMoreTextCouldChange(marked: String) {
    let parts = marked.split(separator: "‸", omittingEmptySubsequences: false)
    let text = parts.joined()
    #expect(scanner(after: text).index == parts[0].utf8.count)
  }

  /// The `‸` stands at the last cut.
  @Test(arguments: ["one two‸ three", "a‸ **b c d", "a **b c**‸ d", "a‸ [b c", "a‸ <b>c d", "東京‸都", "a@b.c‸,d"])
  func cutsWhereNothingIsOpen(marked: String) {
    let parts = marked.split(separator: "‸")
    #expect(scanner(after: parts.joined()).cut == parts[0].utf8.count)
  }

  @Test(arguments: ["a **b** `c` d\\* [e]\nf", "**注意：**这是 $x$ [^1] [2] <br>", "~~a~~ ***b*** _c_ d_e_f ไทย**ก**"])
  func pairsCommonTextWithoutCMark(text: String) {
    #expect(!scanner(after: text + " end").tokens.contains { $0.isForeign })
  }

  @Test func aNewRuleNeedsOnlyItsTriggerAndItsReader() {
    let mention = InlineRule(triggers: "%") { index, text, _ in
      let end = text.skipping(from: index + 1) { $0.isLetter || $0 == "_" }
      if text.breaksOff(at: end) { return .undecided }
      return .init(.node(.keyboard([.text(String(bytes: text.bytes[index + 1..<end]))])), index..<end)
    }
    let grammar = InlineGrammar(dialect: .chat, limits: Limits(), rules: [mention] + InlineRule.all)
    func inlines(_ text: String, _ ending: Ending) -> [Inline] {
      var parser = InlineParser(LeafText(ByteBuffer(text)), grammar: grammar)
      parser.finish(ending: ending) { _ in [] }
      return Array(parser.builder.content.inlines)
    }
    let name = Inline.keyboard([.text("_a_")])
    #expect(inlines("hi %_a", .inWord) == [.text("hi")])
    #expect(inlines("`%a` *%_a_*", .whole) == [.code("%a"), .text(" "), .emphasis([name])])
    #expect(inlines("[%_a_](/u)", .whole) == [.link(.init(destination: "/u", content: [name]))])
  }

  @Test(arguments: [
    ("> a **b**\r\n>   c\\* `d`", ["a ", "b", "\r", "c\\* ", "`d`"]),
    ("## [a *b*](/u) &amp; <b>c</b> $d$ ##", ["a ", "b", " &amp; ", "c", " ", "$d$"]),
    ("- a\n  www.b.c, d", ["a", "\n", "www.b.c", ", d"]), ("|a\\|b *c*|\n|-|", ["a\\|b ", "c"]),
  ])
  func inlinesKnowWhereTheyStand(text: String, sources: [String]) {
    var leaf = MarkdownStream(parsing: text).blocks[0]
    while let child = leaf.children.first { leaf = child }
    #expect(leaf.sources(in: text) == sources)
  }

  @Test func theInlinesOfALongParagraphKnowWhereTheyStand() {
    let text =
      ">" + String(repeating: " some **bold** words", count: 120) + String(repeating: "\n> a *line*", count: 150)
    let leaf = MarkdownStream(parsing: text).blocks[0].children[0]
    #expect(leaf.sources(in: text) == leaf.inlines.map { $0 == .lineBreak ? "\n" : $0.plainText })
  }
}

extension Block {
  fileprivate func sources(in text: String) -> [String] {
    let bytes = Array(text.utf8)
    return self.text.ranges.map { String(bytes: bytes[$0]) }
  }
}
