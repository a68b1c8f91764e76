import TestSupport
import Testing

@testable import StreamMarkdown

@Suite struct LimitTests {
  private static func times(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }

  private static let examples: [Limits.Kind: String] = [
    .containerDepth: times("> - ", 40) + "word",
    .spanDepth: times("*a _b ", 40) + "word" + times("_ c*", 40),
    .tableColumns: times("|a", 200) + "\n" + times("|-", 200) + "\nword",
    .tablePadding: times("|a", 100) + "\n" + times("|-", 100) + "\n" + times("b\n", 50) + "word",
    .failedTables: times("a|b\n:-\n", 12) + "word",
    .blankLines: "- a" + times("\n", 200) + "word",
    .openSpanSize: "*a " + times("more text ", 3000) + "word",
    .openMarkers: times("*a ", 1000) + "word",
    .wordLength: times("[a]", 1000) + " word",
    .costlyPatterns: "# " + times("www.a_", 300) + " word",
    .definitionExpansion: "[r]: /" + times("u", 100_000) + "\n\n" + times("[r]\n\n", 60) + "word",
    .revisedSize: "[r] " + times("more text ", 7000) + "\n\n[r]: /u\n\nword",
  ]

  @Test(arguments: Limits.Kind.allCases)
  func textPastALimitIsKeptAndDoesNotDependOnTheCut(limit: Limits.Kind) throws {
    let text = try #require(Self.examples[limit])
    let whole = MarkdownStream(text).finished
    var cut = MarkdownStream(dialect: .gfm)
    for piece in text.cut(every: 211) { cut.append(piece) }
    #expect(whole.exceededLimits.contains(limit))
    #expect(whole.outline.contains("word"))
    #expect(cut.finished.blocks == whole.blocks)
    #expect(cut.finished.exceededLimits == whole.exceededLimits)
  }

  @Test(arguments: ["", "\n", "\n\nmore"], ["", "- ", "> "])
  func theLastParagraphIsKeptPastALimit(end: String, container: String) {
    let stream = MarkdownStream(container + Self.times("www.", 140) + end).finished
    #expect(stream.exceededLimits == [.costlyPatterns] && stream.outline.contains(Self.times("www.", 140)))
  }

  @Test func anEmbeddedImageIsNoLoop() {
    let stream = MarkdownStream("![a](data:image/png;base64,\(Self.times("A", 100_000))) b").finished
    #expect(stream.exceededLimits.isEmpty && stream.blocks[0].inlines.count == 2)
  }
}
