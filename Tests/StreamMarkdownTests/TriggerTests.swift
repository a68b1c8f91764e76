import MDBytes
import TestSupport
import Testing

@testable import StreamMarkdown

/// Triggers and neighbours only save time. A rule that is tried everywhere must find no more.
@Suite struct TriggerTests {
  /// Every ASCII byte, and a character for each first byte of a longer one.
  private static let everyStart = String(
    String.UnicodeScalarView(
      (Array(0..<0x80) + stride(from: 0x80, to: 0x11_0000, by: 0x40)).compactMap { Unicode.Scalar(UInt32($0)) }))

  private static let eagerLines = LineGrammar(
    dialect: .chat, limits: Limits(),
    rules: LineRule.all.map {
      LineRule(
        name: $0.name, stage: $0.stage, triggers: $0.triggers + [.start(everyStart)], apply: $0.apply, waits: $0.waits)
    })

  private static let eagerInlines = InlineGrammar(
    dialect: .chat, limits: Limits(),
    rules: InlineRule.all.map { InlineRule(name: $0.name, triggers: $0.triggers, read: $0.read) })

  private func fault(in text: String) -> String? {
    var usual = MarkdownStream()
    var eager = usual
    eager.parser.document.lineRules.grammar = Self.eagerLines
    eager.parser.document.leaves = LeafParser(
      grammar: Self.eagerInlines, references: usual.parser.document.leaves.references)
    for piece in text.cut(every: 7) {
      usual.append(piece)
      eager.append(piece)
      if usual.blocks != eager.blocks { break }
    }
    if usual.blocks == eager.blocks {
      usual.finish()
      eager.finish()
    }
    return usual.blocks == eager.blocks ? nil : "\(usual.treeWithRanges)should be\n\(eager.treeWithRanges)"
  }

  @Test func inAwkwardDocuments() {
    #expect(AwkwardMarkdown.firstFault(among: 100) { text, _ in fault(in: text) } == nil)
    #expect(
      AwkwardMarkdown.firstFault(among: 300, madeBy: AwkwardMarkdown.jumble) { text, _ in fault(in: text) } == nil)
  }

  @Test func inTheCorpus() throws {
    let paths = Project.files(in: "Corpus").filter { $0.hasSuffix(".md") }
    #expect(paths.count > 20)
    for path in paths {
      #expect(fault(in: String(decoding: try Project.bytes(at: path), as: UTF8.self)) == nil, "\(path)")
    }
  }
}
